"""The tabs of the page: those of a table's tree, and the fewer that a saved model has."""

from dtlab.derivations.show import show_the_work
from dtlab.lessons.your_data.desk import Desk, OpenModel
from dtlab.lessons.your_data.downloads import show_exports
from dtlab.lessons.your_data.importance import show_importance
from dtlab.lessons.your_data.overview import show_overview, tree_scene
from dtlab.lessons.your_data.paths import show_paths, show_typed_path
from dtlab.lessons.your_data.preview import show_preview
from dtlab.lessons.your_data.rules import show_rules
from dtlab.lessons.your_data.scores import show_scores
from dtlab.lessons.your_data.second_file import show_second_file
from dtlab.lessons.your_data.work import Work
from dtlab.shell.lesson import Lesson
from dtlab.shell.picture import show_picture
from dtlab.text.translate import N_, _

_TABS = {
    "tree": N_("Tree"),
    "table": N_("Table"),
    "scores": N_("Scores"),
    "importance": N_("Importance"),
    "rules": N_("Rules"),
    "rows": N_("Follow a row"),
    "work": N_("Show the work"),
    "predict": N_("Predict a file"),
    "export": N_("Export"),
}
_NEED_ROWS = {"table", "scores", "importance", "work"}


def show_table_tabs(lesson: Lesson, desk: Desk, work: Work) -> None:
    with lesson.tabs({name: _(label) for name, label in _TABS.items()}) as tab:
        match tab:
            case "tree":
                show_overview(work)
            case "table":
                show_preview(desk, work)
            case "scores":
                show_scores(work)
                lesson.prose("scores" if work.result.tree.schema.classes else "scores-numbers")
            case "importance":
                show_importance(work)
                lesson.prose("importance")
            case "rules":
                show_rules(work)
            case "rows":
                show_paths(work, desk.revision)
            case "work":
                show_the_work(work.result.model, work.result.train_data)
            case "predict":
                show_second_file(desk, work.result.saved)
            case "export":
                show_exports(work.result, work)


def show_model_tabs(lesson: Lesson, desk: Desk, opened: OpenModel) -> None:
    model = opened.model
    with lesson.tabs({name: _(label) for name, label in _TABS.items() if name not in _NEED_ROWS}) as tab:
        match tab:
            case "tree":
                title = _("The saved model {file}, which predicts {target}").format(
                    file=opened.name, target=model.tree.schema.target
                )
                show_picture(tree_scene(model.tree, title), "model")
            case "rules":
                show_rules(model)
            case "rows":
                show_typed_path(model.tree)
            case "predict":
                show_second_file(desk, model)
            case "export":
                show_exports(model)
