"""A link as a QR code."""

from typing import Any

LONGEST = 600  # bytes: 85 squares a side, each still 7 pixels wide on a 768-line projector
_WITH_A_TABLE = "publish the table with logreg-lab export --data, which keeps it out of the link"


def qr_code(link: str) -> dict[str, Any]:
    """Rows of 1 for dark and 0 for light, with the margin that a reader needs; or why not."""
    if (size := len(link.encode())) > LONGEST:
        advice = _WITH_A_TABLE if "#table-data=" in link else "share a state with fewer changes"
        return {
            "problem": f"This link has {size:,} characters, and a code that a room can scan holds "
            f"{LONGEST}. Send the link itself, or {advice}."
        }
    try:
        import qrcode  # in an export, it arrives after the lessons have started
    except ImportError:
        return {"problem": "The code’s maker did not load. Check the connection, then reload."}
    # A screen gets no smudges, so the least error correction, which gives the largest squares.
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(link, optimize=0)
    return {"rows": ["".join("01"[dark] for dark in row) for row in code.get_matrix()]}
