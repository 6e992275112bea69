"""Read by `panel serve app`."""


def process_request(request: object) -> dict[str, dict[str, str]]:
    """Bokeh would copy these into the page's token, where any script can read them."""
    return {"cookies": {}, "headers": {}}
