"""Students dragging at once on real JupyterHub, over their kernels' websockets."""

import json
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
import psutil
import websocket
from jupyter_server.services.kernels.connection.base import deserialize_binary_message

from benchmarks.timing import row
from lecture6.course.outputs import WIDGET
from tests.browser.hub import jupyterhub
from tests.browser.lab import call

SIZES, SECONDS = (1, 5, 10), 6
WORK = "sum(n * n for n in range(3_000_000))"  # what a student who is not dragging waits for


class Student:
    """Says to a kernel what stage.js would."""

    def __init__(self, hub: Any, name: str) -> None:
        url = hub.start(name)
        kernel = call(url + "api/kernels", hub.token, "POST", {})["id"]
        self.socket = websocket.create_connection(
            f"ws{url.removeprefix('http')}api/kernels/{kernel}/channels",
            header=[f"Authorization: token {hub.token}"],
            timeout=120,
        )
        code = "import os\nfrom lecture6 import explore\nprint(os.getpid())\nexplore.loss_surface()"
        self._send("execute_request", {"code": code, "silent": False})
        self.kernel = psutil.Process(int(self._wait("stream")["text"]))
        self.comm = self._wait("execute_result")["data"][WIDGET]["model_id"]

    def drag(self, paced: bool = True) -> list[float]:
        """The milliseconds from each input to its frame; the next is sent as that arrives.

        Unless `paced`, the requests lack the mark by which the server knows them.
        """
        times: list[float] = []
        end = time.perf_counter() + SECONDS
        while (start := time.perf_counter()) < end:
            request: dict[str, Any] = {"lecture6_frame": 1} if paced else {}
            request |= {"id": "me", "inputs": [{"set": "w", "value": len(times) % 20 / 20}]}
            data = {"method": "custom", "content": request}
            self._send("comm_msg", {"comm_id": self.comm, "data": data})
            assert not self._wait("comm_msg")["data"]["content"]["error"]
            times.append(1e3 * (time.perf_counter() - start))
        return times

    def work(self, seconds: float = SECONDS) -> list[float]:
        """The milliseconds that a cell takes, each time that it is run."""
        times: list[float] = []
        end = time.perf_counter() + seconds
        while (start := time.perf_counter()) < end:
            self._send("execute_request", {"code": WORK, "silent": False})
            self._wait("execute_result")
            times.append(1e3 * (time.perf_counter() - start))
        return times

    def megabytes(self) -> float:
        """Server and kernel, with shared libraries divided among those who share them."""
        return sum(p.memory_full_info().pss for p in (self.kernel, self.kernel.parent())) / 1e6

    def _send(self, kind: str, content: dict[str, Any]) -> None:
        header = {"msg_id": secrets.token_hex(), "msg_type": kind, "version": "5.3"}
        header |= {"session": "benchmark", "username": ""}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.socket.send(json.dumps(message | {"channel": "shell"}, separators=(",", ":")))

    def _wait(self, kind: str) -> Any:
        while True:
            raw = self.socket.recv()
            message = json.loads(raw) if isinstance(raw, str) else deserialize_binary_message(raw)
            if message["header"]["msg_type"] == kind:
                return message["content"]


def measure() -> Iterator[str]:
    with jupyterhub() as hub, ThreadPoolExecutor(max(SIZES)) as pool:
        with ThreadPoolExecutor(4) as few:  # all at once, they would outlast the hub's patience
            worker, *students = few.map(
                lambda n: Student(hub, f"student{n}"), range(max(SIZES) + 1)
            )
        alone = np.median(worker.work(2))
        for size in SIZES:
            times = np.concatenate(list(pool.map(Student.drag, students[:size])))
            median, slow = np.percentile(times, [50, 95])
            memory = np.mean([student.megabytes() for student in students[:size]])
            ours = f"{median:.0f} ms a frame (95% within {slow:.0f}); {memory:.0f} MB a student"
            result = f"{len(times) / SECONDS:.0f} frames/s in all"
            yield row(f"Hub: {size} dragging `loss_surface`", ours, "", result, "")
        waits = []
        for paced in (True, False):
            drags = [pool.submit(student.drag, paced) for student in students]
            waits.append(np.median(worker.work()))
            wait(drags)
        ours, against = (f"{ms:.0f} ms" for ms in waits)
        result = f"{waits[0] / alone:.1f} × its time on an idle hub"
        yield row(
            f"Hub: a cell, while {max(SIZES)} others drag",
            ours,
            f"frames unpaced: {against}",
            result,
            "",
        )
