"""Writes outcomes.txt: how often Stim gives each outcome of small circuits. Needs Stim 1.15."""
import numpy as np
import stim

SHOTS = 1_000_000
# Qubits 0 and 1 are entangled with 2 and 3, so that measuring the pairs reveals any Pauli error.
BELL = "H 2 3;CX 2 0 3 1"
REVEAL = "CX 2 0 3 1;H 2 3;M 0 1 2 3"
NOISE = "X_ERROR(0.05) 0;Z_ERROR(0.15) 0;X_ERROR(0.25) 1;Z_ERROR(0.35) 1"


def measured():
    for name in sorted(stim.gate_data()):
        gate = stim.gate_data(name)
        if gate.is_unitary and not gate.takes_pauli_targets:
            yield f"{BELL};{gate.inverse.name} 0 1;{NOISE};{name} 0 1;{REVEAL}"
    for basis in "XYZ":
        for name in (f"M{basis}(0.1) !0", f"MR{basis}(0.1) 0", f"R{basis} 0", f"M{basis} 0 0"):
            for after in "XYZ":
                yield f"RY 0;{'H_YZ' if basis == 'Z' else 'H_XY' if basis == 'X' else 'I'} 0;" \
                      f"PAULI_CHANNEL_1(0.05,0.1,0.2) 0;{name};M{after} 0 0"
        yield f"{BELL};M{basis * 2} 0 1;{NOISE};M{basis * 2}(0.1) !0 1;{REVEAL}"
    pairs = ",".join(f"{0.006 * k:.3f}" for k in range(1, 16))
    for noise in (
        "X_ERROR(0.2) 0 0 1", "Y_ERROR(0.001) 0 1", "Z_ERROR(0.5) 1", "X_ERROR(1) 0",
        "Y_ERROR(0.999) 1", "X_ERROR(0) 0", "REPEAT 200 {;X_ERROR(0.0001) 0 1;}",
        "DEPOLARIZE1(0.3) 0 1", "DEPOLARIZE1(1) 0", "DEPOLARIZE2(0.3) 0 1 1 0", "DEPOLARIZE2(1) 0 1",
        "PAULI_CHANNEL_1(0.05,0.1,0.2) 1", f"PAULI_CHANNEL_2({pairs}) 0 1",
        "I_ERROR(0.5) 0;II_ERROR(0.5) 0 1", "HERALDED_ERASE(0.3) 0 1",
        "HERALDED_PAULI_CHANNEL_1(0.05,0.1,0.15,0.2) 0 0", "E(0.3) X0 Y1",
        "E(0.2) X0;ELSE_CORRELATED_ERROR(0.3) Z0 Z1;ELSE_CORRELATED_ERROR(0.4) Y1;E(0.1) Z0;"
        "ELSE_CORRELATED_ERROR(1) X1",
        f"SPP X0*Y1;{NOISE};SPP_DAG X0*Y1", f"SPP_DAG !Z0 Y1;{NOISE};SPP !Z0 Y1",
        f"{NOISE};MPP(0.1) X0*X2*Y1*Y3 !Z0*Z2", "MPP X0*Z1", "MPAD(0.2) 0 1",
        "MPAD(0.3) 1;CX rec[-1] 0;MPAD(0.2) 0;CY rec[-1] 1;CZ 0 rec[-1];XCZ 1 rec[-2]",
        "RX 4;M 4;YCZ 0 rec[-1];CZ rec[-1] 1;CX sweep[0] 0",
    ):
        yield f"{BELL};{noise};{REVEAL}"


def detected():
    yield "X 0;X_ERROR(0.2) 0;M(0.1) 0 0;DETECTOR rec[-1];DETECTOR rec[-1] rec[-2];DETECTOR"
    yield "H 0;M 0;DETECTOR rec[-1];M(0.1) 0;OBSERVABLE_INCLUDE(1) rec[-1] rec[-2]"
    yield f"{BELL};{NOISE};OBSERVABLE_INCLUDE(0) X0 X2;OBSERVABLE_INCLUDE(1) Y1 Y3;" \
          "MZZ 0 2;OBSERVABLE_INCLUDE(1) rec[-1];OBSERVABLE_INCLUDE(2) X0"
    yield "M 0;REPEAT 2 {;REPEAT 3 {;X_ERROR(0.1) 0;M(0.05) 0;};DETECTOR rec[-1] rec[-4];" \
          "DETECTOR rec[-2];OBSERVABLE_INCLUDE(0) rec[-3];};DETECTOR rec[-7] rec[-1]"


def line(kind, text, shots):
    outcomes = shots.astype(np.int32) @ (1 << np.arange(shots.shape[1], dtype=np.int32))
    counts = np.bincount(outcomes, minlength=1 << shots.shape[1])
    return f"{kind} | {text} | {' '.join(map(str, counts))}\n"


with open("outcomes.txt", "w") as out:
    for seed, text in enumerate(measured()):
        sampler = stim.Circuit(text.replace(";", "\n")).compile_sampler(seed=seed)
        out.write(line("measurements", text, sampler.sample(SHOTS)))
    for seed, text in enumerate(detected()):
        sampler = stim.Circuit(text.replace(";", "\n")).compile_detector_sampler(seed=seed)
        out.write(line("detections", text, sampler.sample(SHOTS, append_observables=True)))
