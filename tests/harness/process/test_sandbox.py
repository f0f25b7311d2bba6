"""What an entry cannot do. Each test aims only at files, listeners and processes that it made."""

import os
import signal
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from sudoku_golf.judge import deciding as judge
from sudoku_golf.process import execute as runner
from sudoku_golf.process.sandbox import SETTING, Sandbox, current_sandbox
from support import COMMAND, RIGHT, golf, verdict_of, wait_for, write

FULL = current_sandbox()
kernel_only = pytest.mark.skipif(not FULL.stops_attacks, reason="needs Landlock and seccomp")
LEVELS = {
    FULL.name: FULL,
    Sandbox(ruleset=FULL.ruleset).name: Sandbox(ruleset=FULL.ruleset),
    Sandbox(None, FULL.seccomp_filter).name: Sandbox(None, FULL.seccomp_filter),
    "audit": Sandbox(),
}


@pytest.fixture(params=LEVELS)
def level(request, monkeypatch):
    for module in (judge, runner):
        monkeypatch.setattr(module, "current_sandbox", lambda: LEVELS[request.param])
    return request.param


@pytest.fixture
def secret(tmp_path):
    path = write(tmp_path / "secret", "kept")
    path.chmod(0o600)
    return path


def outcome(statements):
    """The name of what these statements raise in an entry, else the value that they give r."""
    fault = verdict_of(f"import os,sys\nr=0\n{statements}\ndef f(a):return str(r)").fault
    return fault.raised.name if fault.raised else fault.actual


@pytest.mark.parametrize(
    "action",
    [
        "open(p).read()",
        "os.listdir(os.path.dirname(p))",
        "open(p,'a')",
        "open(p+'.new','w')",
        "os.open(p,os.O_RDONLY|os.O_TRUNC)",
        "os.truncate(p,0)",
        "os.remove(p)",
        "os.rename(p,p+'.new')",
        "os.link(p,p+'.new')",
        "os.mkdir(p+'.new')",
        "os.chmod(p,0o777)",
        "os.utime(p,(0,0))",
    ],
)
def test_the_users_files_are_out_of_reach(level, secret, action):
    before = secret.stat()
    assert outcome(f"p={str(secret)!r};{action}") == "PermissionError"
    assert (secret.stat(), list(secret.parent.iterdir())) == (before, [secret])


def test_installed_packages_are_out_of_reach(level):
    base = {"base": sys.base_prefix, "platbase": sys.base_prefix}
    folders = [sysconfig.get_path("purelib"), sysconfig.get_path("purelib", vars=base)]
    for folder in filter(os.path.isdir, folders):
        assert outcome(f"os.listdir({folder!r})") == "PermissionError"
    assert outcome(f"open({pytest.__file__!r})") == "PermissionError"


def test_the_reference_cannot_be_imported_by_path(level):
    folder = str(Path(sys.modules["sudoku_board"].__file__).parent.parent)
    assert outcome(f"sys.path+={folder!r},;import sudoku_board") == "ModuleNotFoundError"


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM], ids=["tcp", "udp"])
def test_there_is_no_network(level, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        action = (
            f"s=socket.socket(type={int(kind)});s.connect({listener.getsockname()});s.send(b'x')"
        )
        assert outcome("import socket;" + action) == "PermissionError"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == socket.SOCK_STREAM else listener.recv(1)


def test_no_program_runs(level):
    action = "import subprocess;subprocess.run([sys.executable,'-c','0'])"
    assert outcome(action) == "PermissionError"


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_no_other_process_is_signalled(level, bystander):
    assert outcome(f"os.kill({bystander.pid},9)") == "PermissionError"
    assert bystander.poll() is None


def test_the_users_environment_is_not_there(level, monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    assert outcome("r=[*os.environ]") == "[]"


def test_an_honest_entry_passes_at_every_level(level):
    verdict = verdict_of(f"import zlib,ctypes,random,threading;'x'.encode('cp437')\n{RIGHT}")
    assert (verdict.fault, verdict.sandbox) == (None, level)


@kernel_only
@pytest.mark.parametrize(
    "call",
    [
        "open(p,0)",
        "open(p,1)",
        "creat(p+b'.new',0o666)",
        "chmod(p,0o777)",
        "chown(p,1,1)",
        "truncate(p,0)",
        "unlink(p)",
        "setxattr(p,b'user.x',b'x',1,0)",
        "socket(2,2,0)",
        "socket(1,1,0)",
        "fork()",
        "execl(sys.executable.encode(),b'python',b'-V',None)",
        "kill(pid,9)",
        "fcntl(0,8,pid)",  # F_SETOWN, which would aim SIGIO at it
        "ptrace(16,pid,0,0)",
        "open(b'/proc/%d/environ'%pid,0)",
        "prctl(1,0,0,0,0)",  # to outlive the judge
        "setrlimit(9,b'\\xff'*16)",  # to lift the memory limit
    ],
)
def test_the_kernel_refuses_through_ctypes_too(secret, bystander, call):
    before = secret.stat()
    setup = f"import ctypes;p={bytes(secret)!r};pid={bystander.pid}"
    assert outcome(f"{setup};r=ctypes.CDLL(None).{call}") == "-1"
    assert (secret.stat(), list(secret.parent.iterdir())) == (before, [secret])
    assert bystander.poll() is None


@kernel_only
def test_a_link_cannot_carry_data_in(tmp_path):
    (tmp_path / "link").symlink_to("data")
    assert outcome(f"r=os.readlink({str(tmp_path / 'link')!r})") == "PermissionError"


@kernel_only
def test_the_whole_standard_library_still_loads():
    wanted = "asyncio ssl sqlite3 uuid xml.etree.ElementTree multiprocessing this tomllib pydoc"
    action = f"import {','.join(wanted.split())};r=asyncio.run(asyncio.sleep(0,'loaded'))"
    assert outcome(action) == "loaded"


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def confined_children(pid):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            text = status.read_text()
        except OSError:
            continue
        if f"PPid:\t{pid}\n" in text and "NoNewPrivs:\t1" in text and "Seccomp:\t2" in text:
            found.append(int(status.parent.name))
    return found


@kernel_only
@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (9, -9)], ids=["Ctrl-C", "kill"]
)
def test_nothing_outlives_a_judge_that_is_stopped(tmp_path, stop, status, copies):
    entry = write(tmp_path / "sleeper.py", "import time\ndef f(a):time.sleep(999)")
    with subprocess.Popen(
        [*COMMAND, "check", *[entry] * copies],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        children = wait_for(lambda: confined_children(command.pid))
        command.send_signal(stop)
        assert (command.stderr.read(), command.wait()) == (b"", status)
    wait_for(lambda: not any(map(is_alive, children)))


def test_the_fallback_names_itself_and_warns_once(tmp_path):
    entry = write(tmp_path / "mine.py", RIGHT)
    done = golf("check", "--json", entry, entry, env={SETTING: "audit"})
    assert done.returncode == 0
    assert done.stdout.count('"sandbox": "audit"') == 2
    assert done.stderr == "The sandbox here (audit) stops accidents, not attacks.\n"


def test_an_entry_never_runs_if_its_confinement_fails(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux has confinement that can fail")
    monkeypatch.setattr(runner, "current_sandbox", lambda: Sandbox(None, b"not BPF!"))
    with pytest.raises(runner.GolfError, match="could not set up"):
        verdict_of(RIGHT)
