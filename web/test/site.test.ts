// All the tests, in one process, so that they share a browser.

import "./keeping";
import "./composing";
import "./playing";
import "./starting";
