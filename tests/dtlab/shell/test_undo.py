from dtlab.shell.undo import History


def history_of(first, *edits):
    history = History(first)
    for state in edits:
        history.edit(state)
    return history


def test_undo_and_redo_walk_through_the_edits_and_stop_at_both_ends():
    history, seen = history_of("a", "b", "c"), ""
    for move in [history.undo] * 3 + [history.redo] * 3:
        move()
        seen += history.current
    assert seen == "baabcc"
    assert history == History("c", ["a", "b"])


def test_only_an_edit_that_changes_something_ends_redo():
    history = history_of("a", "b")
    history.undo()
    history.edit("a")
    assert history == History("a", [], ["b"])
    history.edit("c")
    assert history == History("c", ["a"], [])


def test_the_oldest_edits_are_forgotten():
    assert history_of(*range(History.most_edits + 5)).done == list(range(4, History.most_edits + 4))
