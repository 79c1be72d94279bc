def pytest_make_parametrize_id(val, argname):
    """Packed bytes hold the time, and parallel workers refuse to run unless their tests' names agree."""
    return argname if isinstance(val, bytes) else None
