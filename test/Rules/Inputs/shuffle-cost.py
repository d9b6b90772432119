"""Reads AMD assembly, and fails if a kernel is longer than its `hand_` twin."""

import re
import sys

# These only pace the hardware; the scheduler places them at will.
PACING = ("s_nop", "s_delay_alu", "s_waitcnt")


def main() -> int:
    costs: dict[str, int] = {}
    for name, body in re.findall(r"^(\w+): +; @\w+$(.*?)s_endpgm", sys.stdin.read(), re.M | re.S):
        opcodes = re.findall(r"^\t([a-z]\w+)", body, re.M)
        assert "ds_bpermute_b32" in opcodes, f"{name} does not shuffle"
        costs[name] = sum(not opcode.startswith(PACING) for opcode in opcodes)
    assert costs, "no kernels"

    excess = {name: cost - costs["hand_" + name.split("_", 1)[1]] for name, cost in costs.items()}
    for name, cost in costs.items():
        print(f"{name:24} {cost:3} {excess[name]:+}")
    return int(max(excess.values()) > 0)


if __name__ == "__main__":
    sys.exit(main())
