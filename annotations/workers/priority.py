"""Analysis gives way to the site.

Only the encoder's threads do, which is most of the work. If the whole process did, then on a busy machine it would
sit on SQLite's write lock while it waited for a core.
"""

import os
import sys
import threading
from contextlib import suppress

from resolver.analysis.inputs import Floats, Ints, Window
from resolver.analysis.model import Model

NICENESS = 15


class YieldingModel(Model):
    def __init__(self, model: Model) -> None:
        vars(self).update(vars(model))

    def encode(self, window: Window) -> tuple[Floats, Ints, Floats]:
        if sys.platform == "linux":  # elsewhere, a thread has no niceness of its own
            with suppress(PermissionError):  # it is nicer than this already
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), NICENESS)
        return super().encode(window)
