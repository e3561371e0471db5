"""A file manager's side of drag and drop on X11. Takes a window, a URI and the forms on offer."""

import sys
import time
from ctypes import byref, c_ubyte

from pyglet.libs.x11 import xlib

VERSION, ATOM, PATIENCE = 5, 4, 20


def drop(target, uri, forms):
    """Gives the window's answer."""
    display = xlib.XOpenDisplay(None)
    source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def put(window, name, kind, bits, count, data):
        buffer = (c_ubyte * len(data)).from_buffer_copy(data)
        xlib.XChangeProperty(display, window, name, kind, bits, xlib.PropModeReplace, buffer, count)

    def send(name, *values):
        event = xlib.XEvent(type=xlib.ClientMessage)
        event.xclient.window, event.xclient.message_type, event.xclient.format = target, atom(name), 32
        event.xclient.data.l[: len(values) + 1] = source, *values
        xlib.XSendEvent(display, target, 0, 0, byref(event))

    offered, data = list(map(atom, forms)), f"{uri}\r\n".encode()
    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
    put(source, atom("XdndTypeList"), ATOM, 32, len(forms), bytes((xlib.Atom * len(forms))(*offered)))
    send("XdndEnter", VERSION << 24 | (len(forms) > 3), *offered[:3])
    send("XdndPosition", 0, 300 << 16 | 300, xlib.CurrentTime, atom("XdndActionCopy"))
    send("XdndDrop", 0, xlib.CurrentTime)
    deadline, event = time.monotonic() + PATIENCE, xlib.XEvent()
    while time.monotonic() < deadline:
        if not xlib.XPending(display):
            time.sleep(0.01)
            continue
        xlib.XNextEvent(display, byref(event))
        if event.type == xlib.SelectionRequest:
            asked, answer = event.xselectionrequest, xlib.XEvent(type=xlib.SelectionNotify)
            put(asked.requestor, asked.property, asked.target, 8, len(data), data)
            for name in ("requestor", "selection", "target", "property"):
                setattr(answer.xselection, name, getattr(asked, name))
            xlib.XSendEvent(display, asked.requestor, 0, 0, byref(answer))
        elif event.type == xlib.ClientMessage and event.xclient.message_type == atom("XdndFinished"):
            return "taken" if event.xclient.data.l[1] else "refused"
    return "no answer"


if __name__ == "__main__":
    print(drop(int(sys.argv[1]), sys.argv[2], sys.argv[3:]))
