"""What the server passes on from a kernel, heard on a websocket as the page would hear it."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from jupyter_server.services.kernels.connection import base
from tornado.websocket import websocket_connect

from lecture6.server.websocket import pause_after
from tests.browser.lab import call, jupyterlab

V1 = "v1.kernel.websocket.jupyter.org"


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


async def statuses(url, protocol, requests):
    """For each request, the states that the kernel is heard to report."""
    socket, heard = await websocket_connect(url, subprotocols=protocol and [protocol]), {}
    for name, (kind, content) in requests.items():
        header = {"msg_id": name, "msg_type": kind, "version": "5.3", "session": "s"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        if protocol:
            packed = base.serialize_msg_to_ws_v1(message, "shell", compact)
            await socket.write_message(packed, binary=True)
        else:
            await socket.write_message(compact(message | {"channel": "shell"}))
        while "idle" not in heard.setdefault(name, []):
            reply = await asyncio.wait_for(socket.read_message(), 120)
            if protocol:
                parts = base.deserialize_msg_from_ws_v1(reply)[1]
                reply = compact(dict(zip(message, map(json.loads, parts), strict=False)))
            reply = json.loads(reply)
            if reply["parent_header"].get("msg_id") == name:
                heard[name] += filter(None, [reply["content"].get("execution_state")])
    socket.close()
    return heard


@pytest.mark.slow
def test_only_a_frames_busy_is_withheld():
    def custom(content):
        return "comm_msg", {"comm_id": "c", "data": {"method": "custom", "content": content}}

    requests = {
        "cell": ("execute_request", {"code": '{"content":{"lecture6_frame":1}}', "silent": False}),
        "frame": custom({"lecture6_frame": 1, "inputs": []}),
        "widget": custom({"event": "click"}),
    }
    with jupyterlab(None) as lab, ThreadPoolExecutor(1) as apart:  # Playwright may have this loop
        kernel = call(lab.url + "api/kernels", lab.token, "POST", {})["id"]
        url = f"ws{lab.url.removeprefix('http')}api/kernels/{kernel}/channels?token={lab.token}"
        for protocol in (V1, None):
            heard = apart.submit(asyncio.run, statuses(url, protocol, requests)).result()
            assert heard == {
                "cell": ["busy", "idle"],
                "frame": ["idle"],
                "widget": ["busy", "idle"],
            }


def test_frames_wait_only_on_a_crowded_machine():
    assert [pause_after(0.02, load) for load in (0, 60, 75, 90, 100)] == pytest.approx(
        [0, 0, 0.03, 0.06, 0.06]
    )
    assert pause_after(30, 100) == 0.5  # as after reading a large upload
