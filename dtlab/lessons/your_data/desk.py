"""What a visitor has open on this page. A request that fails never costs them the tree that they had."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from dtcore.evaluation.second_file import ScoredTable
from dtcore.export.saved import load_model
from dtcore.learners.saved import SavedModel
from dtcore.notes import InputError, Note
from dtcore.tables import Table
from dtlab.exports import check_depth
from dtlab.lessons.your_data.work import Work, grow
from dtlab.shell.cache import digest
from dtlab.shell.cost import reading_cost
from dtlab.shell.data import upload
from dtlab.shell.data.own import set_my_data
from dtlab.shell.data.samples import english_words, load_sample
from dtlab.shell.data.upload import UPLOAD, KeptRequest, Request, Source, read, table_of
from dtlab.shell.pool import run_heavy
from dtlab.shell.settings import Custom, Kept
from dtlab.shell.store import TAB, derived, store
from dtlab.text.translate import current_language, use_language

SAMPLE = "penguins"
OPEN_TAB = Custom(TAB, default="tree", read=str, scope="page")

_MODEL = "model"
_SECOND = KeptRequest("second")
# The choices made on the sample, under its English names, so that they hold in every language.
_ON_SAMPLE: Kept[dict[str, Any] | None] = Kept("your-data.sample", default=None)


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
    """What is wanted waits for the next run. Whatever succeeds is also put into the visitor's state."""

    wanted: Request | None = None
    wanted_model: Source | None = None
    work: Work | None = None
    refusal: Refusal | None = None
    opened: OpenModel | None = None
    _second_file: SecondFile | None = None

    @classmethod
    def from_state(cls) -> "Desk":
        desk = cls(wanted=UPLOAD.value)
        if second := _SECOND.value:
            desk._second_file = SecondFile(second)
        if model := store().files.get(_MODEL):
            desk.open_model(Source(model.name, model.raw))
        return desk

    @property
    def second_file(self) -> SecondFile | None:
        return self._second_file

    @second_file.setter
    def second_file(self, second: SecondFile | None) -> None:
        self._second_file = second
        _SECOND.set(second.request if second else None)

    @property
    def revision(self) -> str:
        """Names the tree on screen, so that a node or a row is never applied to another."""
        choices = request.choices() if (request := UPLOAD.value) else _ON_SAMPLE.value
        return digest(json.dumps([_digest_of(UPLOAD.use), _digest_of(_MODEL), choices]))[:16]

    @property
    def holds_files(self) -> bool:
        return bool(store().files)

    def ask(self, request: Request) -> None:
        self.wanted = request

    def change(self, **changes: Any) -> None:
        if self.work:
            self.ask(replace(self.work.request, **changes))

    def open_model(self, source: Source) -> None:
        self.wanted_model = source

    def close_model(self) -> None:
        self.opened = None
        store().files.pop(_MODEL, None)
        self._start_afresh()

    def dismiss(self) -> None:
        self.refusal = None

    def forget(self) -> None:
        """Every file, and all that was made of them, here and in the visitor's browser."""
        self.close_model()
        self.wanted = self.work = self.refusal = None
        store().pages.pop(store().address, None)
        upload.forget()

    def catch_up(self) -> Work:
        """Do what is wanted, and return the newest work that succeeded."""
        if self.wanted:
            with self._giving_up_on_a_fault():
                self._attempt(self.wanted)
            self.wanted = None
        if self.wanted_model:
            with self._giving_up_on_a_fault():
                self._open_model(self.wanted_model)
            self.wanted_model = None
        sample = sample_in(current_language())
        if self.work is None or (
            self.work.request.source.is_sample and self.work.request.source is not sample
        ):
            request = _sample_request(sample)
            self.work = grow(request, read(sample, request.reading))
        store().page.use_data(f"{UPLOAD.use} {self.revision}")
        return self.work

    @contextmanager
    def _giving_up_on_a_fault(self) -> Iterator[None]:
        """A fault of ours must not recur on every run. A run that is merely cut short resumes the request."""
        try:
            yield
        except Exception:
            self.wanted = self.wanted_model = None
            raise

    def _attempt(self, request: Request) -> None:
        table = None
        try:
            table = table_of(request)
            work = grow(request, table)
        except InputError as error:
            self.refusal = Refusal(request, error.note, table)
            return
        if request.source.is_sample:
            _ON_SAMPLE.set(request.renamed(_english_names(work.table.frame.columns)).choices())
        elif self.work is None and request.source.digest == _digest_of(UPLOAD.use):
            upload.reopen()  # A new session: the visitor may since have chosen other data for the lessons.
        else:
            if request.source.digest != _digest_of(UPLOAD.use) or self.opened:
                self.close_model()
            UPLOAD.set(request)
            set_my_data(work.selection.data, request.source.name)
        self.work, self.refusal = work, self.refusal if self.work is None else None

    def _open_model(self, source: Source) -> None:
        try:
            # A model takes about eight times as long to read as a table of its size.
            model = run_heavy(reading_cost(8 * len(source.raw)), load_model, source.raw)
            check_depth(model.tree)
        except InputError as error:
            self.refusal = Refusal(Request(source), error.note)
            return
        if source.digest != _digest_of(_MODEL):
            self._start_afresh()
        store().files[_MODEL] = source
        self.opened, self.refusal = OpenModel(source.name, model), None

    def _start_afresh(self) -> None:
        """Another file opens on its tree."""
        self.second_file = None
        OPEN_TAB.reset()


def desk() -> Desk:
    return derived("dt-your-data", Desk.from_state)


@cache
def sample_in(language: str) -> Source:
    with use_language(language):
        data = load_sample(SAMPLE)
    return Source(f"{SAMPLE}.csv", data.to_frame().to_csv(index=False).encode(), data.schema)


def _sample_request(sample: Source) -> Request:
    if (choices := _ON_SAMPLE.value) is None or sample.sample is None:
        return Request(sample)
    names = _english_names([*sample.sample.names, sample.sample.target])
    return Request.of(sample, choices).renamed({english: name for name, english in names.items()})


def _english_names(names: Iterable[str]) -> dict[str, str]:
    return {name: english_words(SAMPLE).get(name, name) for name in names}


def _digest_of(use: str) -> str | None:
    return file.digest if (file := store().files.get(use)) else None
