"""What a visitor asked for, and the table and tree that came of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from dtcore.arrays import Ints
from dtcore.evaluation.workflow import EvaluatedTree, fit_and_evaluate
from dtcore.notes import Note
from dtcore.tables import Selection, Table
from dtlab.shell.cost import estimate_cost
from dtlab.shell.data.samples import in_order_of
from dtlab.shell.data.upload import Request, select
from dtlab.shell.pool import report_progress, run_heavy, showing_progress
from dtlab.text.translate import _, current_language

T = TypeVar("T")

_REMEMBERED = 32


@dataclass(frozen=True, eq=False)
class Work:
    request: Request
    table: Table
    selection: Selection
    result: EvaluatedTree
    _memory: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @property
    def applied(self) -> Request:
        """The request without the choices that wait for another reading or another target."""
        return self.request.within(self.table)

    @property
    def notes(self) -> list[Note]:
        """What was assumed about the file and its columns, less remarks on the type of an unused column."""
        unused = {*self.selection.left_out, *self.request.drop}
        on_cells = [note for note in self.table.notes if note.params.get("column") not in unused]
        return [*on_cells, *self.selection.notes]

    def table_rows(self, rows: Ints) -> Ints:
        """From places among the rows that have a target to places in the table."""
        return self.selection.rows[rows]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for this tree. Unlike `cached`, this never has to hash a large table."""
        key = (key, current_language())
        if key not in self._memory:
            if len(self._memory) >= _REMEMBERED:
                del self._memory[next(iter(self._memory))]
            self._memory[key] = compute()
        return cast(T, self._memory[key])


def grow(request: Request, table: Table) -> Work:
    selection, time_column = select(request, table), request.within(table).time_column
    if request.source.sample:
        selection = in_order_of(request.source.sample, selection)
    times = table.frame[time_column].iloc[selection.rows] if time_column else None
    data = selection.data
    with showing_progress(_("Growing the tree")):
        result = run_heavy(
            estimate_cost(data),
            fit_and_evaluate,
            data,
            request.recipe_for(selection.task),
            times=times,
            reading=table.options,
            progress=report_progress,
        )
    return Work(request, table, selection, result)
