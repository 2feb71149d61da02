"""`serve`, as a real process."""

import json
import os
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest

from weatherwright.errors import WeatherwrightError
from weatherwright.service.campaigns.files import new_campaign
from weatherwright.web import server


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_it_prints_its_links_serves_the_only_campaign_and_stops_with_a_stream_open(tmp_path):
    new_campaign(tmp_path / "trek.campaign", "pf2e")
    command = [sys.executable, "-c", "from weatherwright.cli import run; run()", "serve", "--port", "0", "--json"]
    environment = {name: value for name, value in os.environ.items() if name != "WEATHERWRIGHT_CAMPAIGN"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as process:
        try:
            links = json.loads(process.stdout.readline())
            assert {urlsplit(link).hostname for link in links.values()} == {"127.0.0.1"}
            with httpx.Client(trust_env=False, timeout=30) as client:
                assert client.get(links["player_url"]).status_code == 200
                assert "trek" in client.get(links["gm_url"]).text
                with client.stream("GET", links["player_url"].replace("?", "/events?")) as stream:
                    lines = stream.iter_lines()
                    assert next(lines).startswith("data:")
                    process.send_signal(signal.SIGINT)
                    assert process.communicate(timeout=30) == ("", "")
            assert process.returncode == 0
        finally:
            process.kill()


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", busy)
        with server.listen(None) as listener:
            host, port = listener.getsockname()
        assert (host, port != busy) == ("127.0.0.1", True)
        with pytest.raises(WeatherwrightError, match=f"port {busy}: .* leave out --port"):
            server.listen(busy)
