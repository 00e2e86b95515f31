from tests.driver import driver  # noqa: F401
from tests.xwindow import xwindow  # noqa: F401
