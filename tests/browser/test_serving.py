"""Each way to serve the lab, reached directly and through the manual's nginx configuration."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from bokeh.util.token import get_token_payload
from playwright.sync_api import expect

from tools.servers import free_port, lab_command, running
from tools.system import find

CHECKOUT = Path(__file__).resolve().parents[2]
SERVERS = ["logreg-lab", "tornado"] + ["asgi"] * bool(find_spec("panel.io.asgi"))
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; scgi_temp_path .; uwsgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate site.pem; ssl_certificate_key site.key;
        {location}
    }}
}}
"""


def panel_command(port, *options):
    place = ["--address", "127.0.0.1", "--port", str(port)]
    return [sys.executable, "-m", "panel", "serve", str(CHECKOUT / "app"), *place, *options]


def nginx_command(folder, port, target):
    manual = (CHECKOUT / "docs/embedding.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx(.*?)```", manual, re.DOTALL)[1].replace("5006", str(target))
    (folder / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=lab -keyout site.key -out site.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    return [find("nginx"), "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]


@pytest.fixture(scope="module", params=SERVERS)
def addresses(request, tmp_path_factory):
    folder, port, front = tmp_path_factory.mktemp("served"), free_port(), free_port()
    if request.param == "logreg-lab":
        path = ""
        command = lab_command(port, f"--allow-websocket-origin=https://127.0.0.1:{front}/lab/")
    else:
        path = "/app"
        origins = [f"--allow-websocket-origin=127.0.0.1:{each}" for each in (port, front)]
        command = panel_command(port, *origins, *["--server=asgi"] * (request.param == "asgi"))
    with (
        (folder / "log").open("w") as log,
        running(command, port, log),
        running(nginx_command(folder, front, port), front),
    ):
        yield {
            "direct": f"http://127.0.0.1:{port}{path}",
            "nginx": f"https://127.0.0.1:{front}/lab{path}",
        }
    assert "Traceback" not in (folder / "log").read_text()


def expect_a_working_lab(page):
    page.wait_for_selector("html[data-ready=boundary]")
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("[data-readout=steps]")).to_have_text("1")
    expect(page.locator("[data-chart] canvas").first).to_be_visible()


@pytest.mark.parametrize("ending", ["", "/"])
@pytest.mark.parametrize("route", ["direct", "nginx"])
def test_it_works_and_keeps_cookies_and_headers_out_of_the_page(addresses, route, ending, new_page):
    address = addresses[route] + ending
    page = new_page(ignore_https_errors=True, extra_http_headers={"X-Student": "private"})
    cookies = [{"name": name, "value": "private" * 430} for name in ("campus", "library")]
    page.context.add_cookies([{**each, "url": address, "httpOnly": True} for each in cookies])
    page.goto(address)
    expect_a_working_lab(page)
    payload = get_token_payload(json.loads(page.locator("#session").text_content()))
    assert payload["cookies"] == payload["headers"] == {}
    assert "private" not in repr(payload)


def test_panels_own_login_still_works(new_page):
    port = free_port()
    login = ["--basic-auth=sesame", "--cookie-secret=for-this-test"]
    with running(panel_command(port, f"--allow-websocket-origin=127.0.0.1:{port}", *login), port):
        page = new_page()
        form = {"username": "student", "password": "sesame"}
        assert "/login" in page.request.get(f"http://127.0.0.1:{port}/app").url
        xsrf = next((c["value"] for c in page.context.cookies() if c["name"] == "_xsrf"), "")
        page.request.post(f"http://127.0.0.1:{port}/login", form=form | {"_xsrf": xsrf})
        page.goto(f"http://127.0.0.1:{port}/app")
        expect_a_working_lab(page)


def test_the_longest_links_reopen_through_nginx(addresses, new_page):
    page = new_page(ignore_https_errors=True)
    page.goto(f"{addresses['nginx']}?lesson=your-data&target=1&features=3_6&categories=3_6")
    page.wait_for_selector("html[data-ready]")
    page.get_by_role("button", name="Step", exact=True).click()
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page).to_have_url(re.compile("#.*run=2~"))
    assert len(page.url) > 15_000
    other = new_page(ignore_https_errors=True)
    other.goto(page.url)
    other.wait_for_selector("html[data-ready]")
    assert (
        other.locator("[data-readout]").all_inner_texts()
        == page.locator("[data-readout]").all_inner_texts()
    )
