"""The buttons of dtlab/shell/actions.py, on a page run without a browser."""

from tests.harness import checked


def action(app, key):
    return next(button for button in app.button if str(button.key).startswith(f"dt-action-{key}-"))


def act(app, *keys):
    """Press each in turn."""
    for key in keys:
        checked(action(app, key).click().run())
    return app
