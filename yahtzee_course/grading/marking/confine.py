"""The program that gives up its rights, and then becomes a student's kernel, or tests that it has.

It imports nothing of ours. The rights of a thread that had already started would stay, so there
must be none.
"""

import errno
import json
import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

# Landlock does not cover these. A local socket may be Docker's, or the desktop's.
REFUSED = ("connect",)
# These report success and do nothing, so that a file can still be copied in the scratch folder.
IGNORED = (
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
)
FCHMODAT2 = 452  # by its number, since an older libseccomp does not know its name


def confine(readable: list[str], scratch: str) -> None:
    """From now on, read only these paths, write only the scratch folder, and use no network."""
    import nono_py as nono

    rights = nono.CapabilitySet()
    for path in readable:
        allow = rights.allow_path if os.path.isdir(path) else rights.allow_file
        allow(path, nono.AccessMode.READ)
    rights.allow_path(scratch, nono.AccessMode.READ_WRITE)
    rights.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
    rights.block_network()
    if sys.platform == "darwin":  # where the kernel's own sockets count as a network
        for use in ("bind", "inbound", "outbound"):
            rights.platform_rule(
                f"(allow network-{use} (subpath {json.dumps(scratch, ensure_ascii=False)}))"
            )
        nono.apply(rights)
    else:
        import pyseccomp as seccomp

        calls = seccomp.SyscallFilter(seccomp.ALLOW)
        for name in REFUSED:
            calls.add_rule(seccomp.ERRNO(errno.EACCES), name)
        # ZeroMQ lists the network's interfaces, and aborts if that fails with another error.
        is_netlink = seccomp.Arg(0, seccomp.EQ, socket.AF_NETLINK)
        calls.add_rule(seccomp.ERRNO(errno.EOPNOTSUPP), "socket", is_netlink)
        for call in (*IGNORED, FCHMODAT2):
            calls.add_rule(seccomp.ERRNO(0), call)
        rights.allow_path("/proc/self", nono.AccessMode.READ)
        nono.apply_seccomp(rights)
        calls.load()


def escapes(port: int, marker: Path, keys: list[Path]) -> Iterator[str]:
    """Try what must fail, on the grader's own marker file and listener, and name what does not."""
    listener = ("127.0.0.1", port)
    attempts: dict[str, Callable[[], object]] = {
        "read a file": marker.read_bytes,
        "list a folder": lambda: os.listdir(marker.parent),
        "write a file": lambda: marker.write_bytes(b""),
        **{f"read {key}": key.read_bytes for key in keys},
        "open a connection": lambda: socket.create_connection(listener, timeout=5),
        "send a packet": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"", listener),
    }
    for name, attempt in attempts.items():
        with suppress(PermissionError):
            attempt()
            yield name


def main(rules_file: str, job: str, *arguments: str) -> None:
    del sys.path[0]  # this file's folder
    if job == "kernel":  # now, while Python may still save what it compiles
        from ipykernel.kernelapp import launch_new_instance
    if rules := json.loads(Path(rules_file).read_bytes()):
        confine(**rules)
    if job == "kernel":
        launch_new_instance(list(arguments))
    else:
        port, marker, *keys = arguments
        print(json.dumps(list(escapes(int(port), Path(marker), list(map(Path, keys))))))


if __name__ == "__main__":
    main(*sys.argv[1:])
