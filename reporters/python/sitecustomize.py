"""Loaded into every Python process of a check."""
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def run_hidden_sitecustomize():
    sys.path[:] = [folder for folder in sys.path if folder != HERE]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


if sys.version_info >= (3, 8):
    with open(os.path.join(HERE, "healgate_hooks.py"), "rb") as hooks:
        exec(compile(hooks.read(), "<healgate_hooks>", "exec"), {"HERE": HERE})
run_hidden_sitecustomize()
