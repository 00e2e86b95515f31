from tests.support.driver import driver  # noqa: F401
from tests.support.xwindow import xwindow  # noqa: F401
