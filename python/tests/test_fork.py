"""Go's runtime hangs at its first garbage collection after a fork, so each check here makes much garbage."""

import time
from pathlib import Path

import pytest

PRELUDE = """
    import ferroclass, os, signal, sys, threading, time, traceback

    def check(nodes=40):
        for i in range(nodes):
            pillar = ferroclass.ext_pillar(f"n{i}", inventory_base_uri=".")
            assert pillar["k4999"] == f"n{i}-4999"

    def fork(job):
        child = os.fork()
        if child == 0:
            signal.alarm(100)
            try:
                job()
                sys.stdout.flush()
                os._exit(0)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
        return child

    def in_child(job):
        assert os.waitpid(fork(job), 0)[1] == 0

    def helper():
        (pid,) = open(f"/proc/self/task/{os.getpid()}/children").read().split()
        return int(pid)
"""


@pytest.fixture(autouse=True)
def large(folder):
    lines = "".join(f"  k{i}: ${{_reclass_:name:full}}-{i}\n" for i in range(5000))
    folder.write("classes/big.yml", "parameters:\n" + lines)
    for i in range(40):
        folder.write(f"nodes/n{i}.yml", "classes: [big]")


def test_child_and_grandchild(script):
    script(PRELUDE, "check(); in_child(lambda: (check(), in_child(check), check())); check()")


def test_fork_during_another_thread_s_call(script):
    source = """
        def fork_while_busy(then):
            check(1)
            done = threading.Event()
            busy = threading.Thread(target=lambda: [check(2) for _ in iter(done.is_set, True)])
            busy.start()
            for _ in range(2):
                time.sleep(0.02)
                in_child(then)
            done.set()
            busy.join()

        fork_while_busy(lambda: fork_while_busy(check))
    """
    script(PRELUDE, source)


def test_a_killed_helper_is_replaced(script):
    script(PRELUDE, "check(1); in_child(lambda: (check(1), os.kill(helper(), signal.SIGKILL), check(2)))")


def test_an_interrupted_call_does_not_answer_the_next(script):
    source = """
        def interrupted():
            check(1)
            os.kill(helper(), signal.SIGSTOP)
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            try:
                ferroclass.ext_pillar("n9", inventory_base_uri=".")
            except KeyboardInterrupt:
                check(2)
                print("recovered")

        check(1)
        in_child(interrupted)
    """
    assert script(PRELUDE, source) == "recovered\n"


def test_an_inherited_inventory_works_until_the_files_change(script):
    source = """
        def name_or_error():
            try:
                print(inventory.merge_node("n1").parameters["k0"])
            except ferroclass.ReclassError as error:
                print(error.brief)

        inventory = ferroclass.load(inventory_base_uri=".")
        in_child(name_or_error)
        open("classes/big.yml", "w").write("parameters: {k0: edited}")
        in_child(name_or_error)
        name_or_error()
    """
    assert script(PRELUDE, source).splitlines() == ["n1-0", "the inventory has changed since it was loaded", "n1-0"]


@pytest.mark.parametrize("ending", ["os._exit(0)", "os.kill(os.getpid(), signal.SIGKILL)"])
def test_no_helper_outlives_its_parent(script, ending):
    source = f"""
        def use_helper_and_end():
            check(1)
            print(helper(), flush=True)
            {ending}

        check(1)
        os.waitpid(fork(use_helper_and_end), 0)
    """
    status = Path(f"/proc/{int(script(PRELUDE, source))}/status")
    for _ in range(300):
        try:
            if "(zombie)" in status.read_text():
                return
        except (FileNotFoundError, ProcessLookupError):
            return
        time.sleep(0.1)
    pytest.fail("the helper still runs")


def test_the_host_keeps_its_signals(script):
    source = """
        seen = []
        signal.signal(signal.SIGUSR1, lambda *_: seen.append("before"))
        check(1)
        signal.signal(signal.SIGALRM, lambda *_: seen.append("after"))
        signal.setitimer(signal.ITIMER_REAL, 0.0002, 0.0002)
        check()
        signal.setitimer(signal.ITIMER_REAL, 0)
        os.kill(os.getpid(), signal.SIGUSR1)
        assert set(seen) == {"before", "after"}
        assert signal.pthread_sigmask(signal.SIG_BLOCK, []) == set()

        reading, writing = os.pipe()
        os.close(reading)
        try:
            os.write(writing, b"x")
        except BrokenPipeError:
            print("no SIGPIPE")
    """
    assert script(PRELUDE, source) == "no SIGPIPE\n"


def test_the_host_keeps_its_limit_on_open_files(script):
    source = """
        import resource
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
        check(1)
        print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
    """
    assert script(PRELUDE, source) == "256\n"
