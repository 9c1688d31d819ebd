"""Hosting behind nginx on loopback, with TLS, a path and a password.

Run these with ``pytest -m slow tests/web/test_proxy.py``. They need nginx and openssl.
"""

import json
import os
import select
import shutil
import socket
import socketserver
import ssl
import subprocess
from threading import Thread

import httpx
import pytest

from serving import SECONDS, Server, free_port

pytestmark = [pytest.mark.slow, pytest.mark.posix]

USER, PASSWORD = "friend", "open-sesame"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log errors.txt;
events {}
http {
    access_log access.txt;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {
        listen 127.0.0.1:%(public)d ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        location /b {
            auth_basic Playmat; auth_basic_user_file passwords;
            %(strip)s
            proxy_pass http://127.0.0.1:%(private)d;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
        }
    }
}
"""
STRIP = "rewrite ^/b/?(.*) /$1 break; proxy_set_header Host $http_host;"


@pytest.fixture(params=[STRIP, ""], ids=["stripping the path", "passing it on"])
def hosted(request, tmp_path, monkeypatch):
    """A server whose links lead through nginx. This process trusts its certificate."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not on the PATH")
    making = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem "
    making += "-subj /CN=cards -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(making.split(), check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
    ports = {"public": free_port(), "private": free_port()}
    (tmp_path / "passwords").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
    (tmp_path / "nginx.conf").write_text(NGINX % (ports | {"strip": request.param}))
    url = f"https://127.0.0.1:{ports['public']}/b"
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "errors.txt"]) as proxy:
        try:
            with Server("the-game", "-p", 2, "--url", url, port=ports["private"]) as server:
                while proxy.poll() is None and not (tmp_path / "nginx.pid").exists():
                    pass
                server.url = url
                yield server
        finally:
            proxy.terminate()


def with_password(link):
    return link.replace("https://", f"https://{USER}:{PASSWORD}@")


def test_a_terminal_joins_with_the_password_and_is_told_if_it_is_missing(hosted, cli):
    run = cli("join", hosted.links["join"], "--no-input")
    assert (run.status, "put the password in the link" in run.err) == (1, True)
    run = cli("join", with_password(hosted.links["join"]), "--name", "Ann", "--no-input", "--json")
    move = run.lines[0]["legal"][0]
    assert cli("join", run.err.split()[-1], "--move", move, "--json").lines[0]["moves"] == 1
    wrong = cli("join", with_password(hosted.seats[2]).replace(PASSWORD, "guess"), "--no-input")
    assert ("401" in wrong.err, "guess" in wrong.err) == (True, False)


def test_a_program_opens_a_table_with_both_its_key_and_the_password(hosted):
    trust, headers = ssl.create_default_context(), {"Playmat-Key": hosted.key}
    with httpx.Client(verify=trust, auth=(USER, PASSWORD), trust_env=False) as client:
        wish = {"game": "dnup", "seats": ["human", "human"]}
        table = client.post(f"{hosted.url}/api/tables", headers=headers, json=wish).json()
        assert table["join"].startswith(f"{hosted.url}/j/")
        assert client.get(f"{hosted.url}/api/tables").status_code == 403


def test_from_the_lobby_to_a_move_in_a_browser(hosted, browser, tmp_path):
    credentials = {"username": USER, "password": PASSWORD}
    with browser.new_context(ignore_https_errors=True, http_credentials=credentials) as context:
        page = context.new_page()
        page.set_default_timeout(SECONDS * 1_000)
        page.goto(f"{hosted.url}#key={hosted.key}")  # It has no slash.
        page.get_by_role("button", name="Invite").click()
        page.goto(page.input_value("#link").replace("#", "/#") + ".")
        page.get_by_label("Your name").fill("Ann")
        page.keyboard.press("Enter")
        page.wait_for_selector('#app[data-version="0"]')
        assert page.url.startswith(f"{hosted.url}/t/")
        key = page.url.partition("#")[2]
        hosted.sit(page.url.replace(f"{hosted.url}/", hosted.address)).play()
        page.wait_for_selector('#app[data-version="1"]')
    assert key.removeprefix("key=") not in (tmp_path / "access.txt").read_text()


class Socks(socketserver.BaseRequestHandler):
    """A SOCKS 5 proxy that leads every connection to the one port of its server's ``goal``."""

    def handle(self):
        for reply in (b"\5\0", b"\5\0\0\1\0\0\0\0\0\0"):
            self.request.recv(512)
            self.request.sendall(reply)
        with socket.create_connection(("127.0.0.1", self.server.goal)) as onward:
            ends = {self.request: onward, onward: self.request}
            while data := (end := select.select(list(ends), [], [])[0][0]).recv(65_536):
                ends[end].sendall(data)


def test_join_goes_through_a_socks_proxy(cli, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with (
        Server("dnup", "--url", "http://cards.example", port=free_port()) as server,
        socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy,
    ):
        proxy.goal = server.port
        Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("https_proxy", f"socks5h://127.0.0.1:{proxy.server_address[1]}")
        assert json.loads(cli("join", server.seats[1], "--no-input", "--json").out)["you"] == 1
