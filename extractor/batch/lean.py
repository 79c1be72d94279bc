"""Loading the models in a process of our own, which we are free to keep small. Never used in a caller's process."""

import gc
import os
import sys

from extractor.errors import Failure
from extractor.page import failure, warm_up

# spaCy imports these if they are installed. We use neither, and they would cost seconds and hundreds of megabytes.
UNUSED_GIANTS = ("torch", "cupy")
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def keep_out_giants() -> None:
    for name in UNUSED_GIANTS:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


def load_models() -> Failure | None:
    os.environ.update(ONE_THREAD)
    keep_out_giants()
    # What is loaded here lives as long as the process, so the collector need never look at it.
    gc.disable()
    try:
        warm_up()
    except Exception as error:
        return failure("", error)
    finally:
        gc.freeze()
        gc.enable()
    return None
