"""A kernel's websocket that suits explorers: quick for one person, and fair on a shared machine."""

import json
import os
import time
from typing import Any

import psutil
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.ioloop import IOLoop

FRAME = b'"content":{"lecture6_frame"'  # how stage.js begins a request for a frame
CALM, FULL = 60, 90  # percentages of the machine's processor time in use
LONGEST_PAUSE = 0.5  # seconds


def pause_after(seconds: float, load: float) -> float:
    """How long to hold back the next frame, after one that took `seconds`.

    Not at all on a calm machine. On a full one three times as long, so that a student who drags
    is computing for a quarter of the time, and others' cells get the rest.
    """
    crowding = min(max((load - CALM) / (FULL - CALM), 0), 1)
    return min(3 * crowding * seconds, LONGEST_PAUSE)


class Immediate(ZMQChannelsWebsocketConnection):
    """For Jupyter's `ServerApp.kernel_websocket_connection_class`."""

    def connect(self) -> Any:
        # With Nagle's algorithm, a message waits 40 ms for the one before it to be acknowledged.
        self.websocket_handler.set_nodelay(True)
        self._frames: dict[str, float] = {}  # when each unanswered request's frame was begun
        self._next_frame = self._measured = self._load = 0.0
        return super().connect()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        forward = super().handle_incoming_message
        if request := self._frame_request(incoming_msg):
            self._frames[request] = time.monotonic()
            if (wait := self._next_frame - time.monotonic()) > 0:
                IOLoop.current().call_later(wait, forward, incoming_msg)
                return
        forward(incoming_msg)

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        """Withhold a frame's "busy". Its "idle" must go, since that ends the request.

        At every change of status JupyterLab redraws its indicators and fetches its icon again,
        which takes longer than the frame does.
        """
        if self._frames:
            parts: Any = self.session.feed_identities(outgoing_msg)[1]
            _, header, parent, _, content, *_ = parts
            request = json.loads(parent).get("msg_id")
            if request in self._frames and json.loads(header)["msg_type"] == "status":
                if json.loads(content)["execution_state"] == "busy":
                    self._frames[request] = time.monotonic()
                    return
                self._pace(time.monotonic() - self._frames.pop(request))
        super().handle_outgoing_message(stream, outgoing_msg)

    def _frame_request(self, message: Any) -> str | None:
        """The message's id, if it asks an explorer for a frame."""
        if self.subprotocol:
            if FRAME not in message[:2000]:
                return None
            _, (header, *_) = deserialize_msg_from_ws_v1(message)
            return str(json.loads(header)["msg_id"])
        if isinstance(message, str) and FRAME.decode() in message:  # the older protocol
            return str(json.loads(message)["header"]["msg_id"])
        return None

    def _pace(self, seconds: float) -> None:
        if "JUPYTERHUB_USER" not in os.environ:
            return  # one's own machine is one's own to fill
        now = time.monotonic()
        if now - self._measured > 0.25:
            # The load since the last call, smoothed, or the rate of frames would swing to and fro.
            self._load, self._measured = (self._load + psutil.cpu_percent()) / 2, now
        self._next_frame = now + pause_after(seconds, self._load)
