"""A visitor without a browser, speaking Streamlit's own protocol to a server on this machine."""

import asyncio
import random
import time
from dataclasses import dataclass
from typing import Any

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

REPLY_LIMIT_SECONDS = 300
_KINDS = {"slider", "selectbox", "radio", "button_group", "checkbox", "button", "file_uploader"}
# The toolbar's widgets, which would change the language that the visitor expects or hide the page.
_LEFT_ALONE = ("-lang", "-dt-present")


@dataclass(frozen=True)
class Control:
    kind: str
    proto: Any
    fragment: str

    def moved(self, rng: random.Random, tab_labels: list[str]) -> WidgetState:
        """What a browser sends when this control is put somewhere at random."""
        proto, state = self.proto, WidgetState(id=self.proto.id)
        match self.kind:
            case "slider" if proto.options:
                state.string_array_value.data.append(rng.choice(proto.options))
            case "slider":
                steps = rng.randint(0, round((proto.max - proto.min) / proto.step))
                state.double_array_value.data.append(min(proto.max, round(proto.min + steps * proto.step, 9)))
            case "selectbox" | "radio":
                state.string_value = rng.choice(proto.options)
            case "tabs":
                state.string_value = rng.choice(tab_labels)
            case "button_group":
                state.string_array_value.data.append(rng.choice(proto.options).content)
            case "checkbox":
                state.bool_value = not proto.default
            case _:
                state.trigger_value = True
        return state


class Visitor:
    """`secret` is text that must never reach this visitor."""

    def __init__(self, socket: ClientConnection, url: str, language: str, secret: bytes | None) -> None:
        self.language = language
        self.page = ""
        self.menu: dict[str, str] = {}
        self.errors: list[str] = []
        # Random settings can deserve an error message. A real fault also leaves a traceback in the log.
        self.refusals: list[str] = []
        self._socket, self._url, self._secret = socket, url, secret
        self._query = self._page_hash = self._session = ""
        self._controls: list[Control] = []
        self._tab_labels: list[str] = []

    @classmethod
    async def arrive(cls, url: str, language: str, secret: bytes | None) -> "Visitor":
        stream = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
        socket = await connect(
            stream, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None, ping_interval=None
        )
        return cls(socket, url, language, secret)

    async def leave(self) -> None:
        await self._socket.close()

    async def open(self, page: str) -> float:
        """Follow the menu, and return the seconds until the page was complete."""
        self.page, self._query, self._page_hash = page, "", ""
        return await self._rerun()

    async def change_something(self, rng: random.Random) -> float:
        """Move one control. The data picker's many buttons count as one."""
        usable = [control for control in self._controls if control.kind != "file_uploader"]
        sources = [control for control in usable if "dt-source-" in control.proto.id]
        others = [control for control in usable if "dt-source-" not in control.proto.id]
        choices = others + rng.sample(sources, min(1, len(sources)))
        if not choices:
            return await self._rerun()
        control = rng.choice(choices)
        return await self._rerun(control.moved(rng, self._tab_labels), control.fragment)

    async def upload(self, name: str, content: bytes) -> float:
        """Give the page's first uploader a file."""
        uploader = next(control for control in self._controls if control.kind == "file_uploader")
        request = BackMsg()
        request.file_urls_request.session_id = self._session
        request.file_urls_request.file_names.append(name)
        await self._socket.send(request.SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        state = WidgetState(id=uploader.proto.id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        return await self._rerun(state, uploader.fragment)

    def _put(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self._url}/_stcore/health").cookies["_streamlit_xsrf"]
            headers = {"X-Xsrftoken": str(token)}
            http.put(self._url + path, files={"file": (name, content)}, headers=headers).raise_for_status()

    async def _rerun(self, state: WidgetState | None = None, fragment: str = "") -> float:
        request = BackMsg()
        run = request.rerun_script
        run.page_name, run.page_script_hash, run.query_string = self.page, self._page_hash, self._query
        run.fragment_id, run.context_info.locale = fragment, self.language
        run.widget_states.widgets.extend([state] if state else [])
        self._controls = [control for control in self._controls if fragment not in {"", control.fragment}]
        start = time.perf_counter()
        await self._socket.send(request.SerializeToString())
        async with asyncio.timeout(REPLY_LIMIT_SECONDS):
            while not _is_last(await self._receive()):
                pass
        return time.perf_counter() - start

    async def _receive(self) -> ForwardMsg:
        raw = await self._socket.recv(decode=False)
        if self._secret and self._secret in raw:
            self.errors.append(f"/{self.page}: saw another visitor's data")
        message: ForwardMsg = ForwardMsg.FromString(raw)
        match message.WhichOneof("type"):
            case "new_session":
                self._session = message.new_session.initialize.session_id
            case "page_info_changed":
                self._query = message.page_info_changed.query_string
            case "navigation":
                self._page_hash = message.navigation.page_script_hash
                self.menu = {page.url_pathname: page.page_name for page in message.navigation.app_pages}
            case "delta":
                self._note(message.delta)
        return message

    def _note(self, delta: Any) -> None:
        block, element = delta.add_block, delta.new_element
        kind = element.WhichOneof("type")
        if block.tab_container.id:
            self._tab_labels = []
            self._controls.append(Control("tabs", block.tab_container, delta.fragment_id))
        elif block.HasField("tab"):
            self._tab_labels.append(block.tab.label)
        elif kind == "exception":
            self.errors.append(f"/{self.page}?{self._query}: {element.exception.type}")
        elif kind == "alert" and element.alert.format == Alert.ERROR:
            self.refusals.append(f"/{self.page}?{self._query}: {element.alert.body}")
        elif kind in _KINDS:
            proto = getattr(element, kind)
            if not (proto.disabled or proto.id.partition("~")[0].endswith(_LEFT_ALONE)):
                self._controls.append(Control(kind, proto, delta.fragment_id))


def _is_last(message: ForwardMsg) -> bool:
    return message.HasField("script_finished") and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
