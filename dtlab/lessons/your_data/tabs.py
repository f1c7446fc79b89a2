"""The tabs of the page: those of a table's tree, and the fewer that a saved model has."""

from dtlab.derivations.show import link_to_own_work
from dtlab.lessons.your_data.export import show_export
from dtlab.lessons.your_data.importance import show_importance
from dtlab.lessons.your_data.predict import show_predict
from dtlab.lessons.your_data.rows import show_rows, show_typed_path
from dtlab.lessons.your_data.rules import show_rules
from dtlab.lessons.your_data.scores import show_scores
from dtlab.lessons.your_data.state import Analysis, OpenModel, YourDataState
from dtlab.lessons.your_data.table import show_table
from dtlab.lessons.your_data.tree import show_tree, tree_scene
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
    "predict": N_("Predict a file"),
    "export": N_("Export"),
}
_NEED_ROWS = {"table", "scores", "importance"}


def show_table_tabs(lesson: Lesson, state: YourDataState, analysis: Analysis) -> None:
    with lesson.tabs({name: _(label) for name, label in _TABS.items()}) as tab:
        match tab:
            case "tree":
                show_tree(analysis)
                link_to_own_work(analysis.result.train_data)
            case "table":
                show_table(state, analysis)
            case "scores":
                show_scores(analysis)
                lesson.prose("scores" if analysis.result.tree.schema.classes else "scores-numbers")
            case "importance":
                show_importance(analysis)
                lesson.prose("importance")
            case "rules":
                show_rules(analysis)
            case "rows":
                show_rows(analysis, state.revision)
            case "predict":
                show_predict(state, analysis.result.saved)
            case "export":
                show_export(analysis.result, analysis)


def show_model_tabs(lesson: Lesson, state: YourDataState, opened: OpenModel) -> None:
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
                show_predict(state, model)
            case "export":
                show_export(model)
