"""What a visitor has open on this page. A request that fails never costs them the tree that they had."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import streamlit as st

from dtcore.evaluation.second_file import ScoredTable
from dtcore.export.saved import load_model
from dtcore.learners.saved import SavedModel
from dtcore.notes import InputError, Note
from dtcore.tables import Table
from dtlab.lessons.your_data.work import Request, Source, Work, grow, read
from dtlab.shell.data.own import set_my_data
from dtlab.shell.data.samples import load_sample
from dtlab.shell.store import store
from dtlab.text.translate import current_language, use_language

SAMPLE = "penguins"


@dataclass(frozen=True)
class Refusal:
    """A request that failed, with its table if the file could at least be read."""

    request: Request
    cause: Note
    table: Table | None = None


@dataclass(frozen=True)
class OpenModel:
    name: str
    model: SavedModel


@dataclass(frozen=True)
class SecondFile:
    """A file to predict and, once `model` has been tried on it, what came of that."""

    request: Request
    model: SavedModel | None = None
    table: Table | None = None
    outcome: ScoredTable | InputError | None = None


@dataclass
class Desk:
    """`wanted` waits for the next run. `revision` counts the trees shown, so that stale choices lapse."""

    wanted: Request | None = None
    work: Work | None = None
    refusal: Refusal | None = None
    opened: OpenModel | None = None
    second_file: SecondFile | None = None
    revision: int = 0

    def ask(self, request: Request) -> None:
        self.wanted = request

    def change(self, **changes: Any) -> None:
        if self.work:
            self.ask(replace(self.work.request, **changes))

    def open_model(self, source: Source) -> None:
        try:
            self.opened, self.refusal = OpenModel(source.name, load_model(source.raw)), None
            self.revision += 1
        except InputError as error:
            self.refusal = Refusal(Request(source), error.note)

    def close_model(self) -> None:
        self.opened = None
        self.revision += 1

    def dismiss(self) -> None:
        self.refusal = None

    def catch_up(self) -> Work:
        """Do what is wanted, and return the newest work that succeeded."""
        if self.wanted:
            self._attempt(self.wanted)
            self.wanted = None
        sample = _sample_in(current_language())
        if self.work is None or (
            self.work.request.source.is_sample and self.work.request.source is not sample
        ):
            request = Request(sample)
            self.work = grow(request, read(sample, request.reading))
            self.revision += 1
        store().page.use_data(str(self.revision), private=True)
        return self.work

    def _attempt(self, request: Request) -> None:
        table = None
        try:
            table = self._known_table(request) or read(request.source, request.reading)
            work = grow(request, table)
        except InputError as error:
            self.refusal = Refusal(request, error.note, table)
            return
        if self.work and self.work.request.source is not request.source:
            self.second_file = None
        self.work, self.refusal, self.opened = work, None, None
        self.revision += 1
        if not request.source.is_sample:
            set_my_data(work.selection.data, request.source.name)

    def _known_table(self, request: Request) -> Table | None:
        for earlier in (self.work, self.refusal):
            if earlier and (earlier.request.source, earlier.request.reading) == (
                request.source,
                request.reading,
            ):
                return earlier.table
        return None


def desk() -> Desk:
    visitors: Desk = st.session_state.setdefault("dt-your-data", Desk())
    return visitors


@cache
def _sample_in(language: str) -> Source:
    with use_language(language):
        text = load_sample(SAMPLE).to_frame().to_csv(index=False)
    return Source(f"{SAMPLE}.csv", text.encode(), is_sample=True)
