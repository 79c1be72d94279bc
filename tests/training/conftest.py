from importlib.util import find_spec

import pytest


class _Skipped(pytest.File):
    def collect(self):
        pytest.skip('training needs pip install ".[train]"')


def pytest_pycollect_makemodule(module_path, parent):
    if module_path.name == "test_training.py" and not (find_spec("torch") and find_spec("sklearn")):
        return _Skipped.from_parent(parent, path=module_path)
    return None
