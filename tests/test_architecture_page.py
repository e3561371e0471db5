import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "architecture.md"


def test_the_walkthrough_of_a_new_system_passes_its_own_test():
    """In another process, as declaring a component registers it for good."""
    blocks = re.findall(
        r"^   ```python\n(.*?)^   ```", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )
    script = "\n".join(re.sub(r"^   ", "", block, flags=re.MULTILINE) for block in blocks)
    script += "\nfrom trench_ecs.testing import Sandbox\ntest_a_unit_heals_up_to_its_maximum(Sandbox())\n"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
