"""Serves workloads in the protocol that Worker.java describes."""

import functools
import json
import sys
import time


def millis_of(function, *args, **options):
    start = time.perf_counter()
    result = function(*args, **options)
    elapsed = time.perf_counter() - start
    del result  # Freeing it is not timed.
    return 1e3 * elapsed


def serve(version, workloads):
    """A workload takes a request's arguments, and gives a call that returns its milliseconds.

    The call's attribute `facts`, if it has one, is sent with the times.
    """
    if sys.argv[1:] == ["--version"]:
        print(version)
        return
    by_name = {workload.__name__: workload for workload in workloads}
    prepared = functools.cache(lambda name, *arguments: by_name[name](*arguments))
    for line in sys.stdin:
        if line.strip() == "clear":
            prepared.cache_clear()
            answer = {}
        else:
            seconds, *request = line.split()
            answer = slice_of(prepared(*request), float(seconds))
        print(json.dumps(answer), flush=True)


def slice_of(call, seconds):
    end = time.perf_counter() + seconds
    millis = [call()]
    while time.perf_counter() < end:
        millis.append(call())
    return {"millis": millis, "facts": getattr(call, "facts", {})}
