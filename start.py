"""Install Shram beside this file and run it. With no arguments, open the demo fight."""

import signal
import subprocess
import sys

from tools.environment import PYTHON, prepare

if __name__ == "__main__":
    prepare(for_tests=False)
    shram = subprocess.Popen([PYTHON, "-m", "shram", *(sys.argv[1:] or ["serve", "--demo"])])
    # Ctrl-C reaches Shram too, and it is Shram's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: shram.terminate())
    sys.exit(shram.wait())
