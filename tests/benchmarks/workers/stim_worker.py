"""Times Stim for the suite.

canonicalize QUBITS   the canonical stabilizers of a dense random state
circuit FILE          a run from |0...0> of a circuit that has been read already
detect FILE           1,024 packed shots of detectors and observables, from a compiled sampler
errors FILE           the detector error model, folded and not decomposed
"""

import random

import stim
from protocol import millis_of, serve


def canonicalize(qubits):
    # Tableau.random would take far longer than the call that is timed.
    count = int(qubits)
    chance = random.Random(1)
    layers = []
    for _ in range(3 * count.bit_length()):
        gates = (chance.choice(("I", "C_XYZ", "C_ZYX")) for _ in range(count))
        layers += (f"{gate} {qubit}" for qubit, gate in enumerate(gates))
        layers.append("CX " + " ".join(map(str, chance.sample(range(count), count // 2 * 2))))
    simulator = stim.TableauSimulator()
    simulator.do(stim.Circuit("\n".join(layers)))
    rows = simulator.current_inverse_tableau().to_stabilizers

    def call():
        # Both forms copy the rows and wrap them for Python, which is not Stim's algorithm.
        wrapping = min(millis_of(rows, canonicalize=False) for _ in range(3))
        return millis_of(rows, canonicalize=True) - wrapping

    return call


def circuit(path):
    instructions = stim.Circuit.from_file(path)

    def call():
        simulator = stim.TableauSimulator()
        simulator.set_num_qubits(instructions.num_qubits)
        return millis_of(simulator.do, instructions)

    return call


def detect(path):
    sampler = stim.Circuit.from_file(path).compile_detector_sampler()
    return lambda: millis_of(sampler.sample, 1024, bit_packed=True, separate_observables=True)


def errors(path):
    instructions = stim.Circuit.from_file(path)
    return lambda: millis_of(instructions.detector_error_model)


serve(
    f"{stim.__version__}, {stim.Tableau.__module__.rpartition('_')[2].upper()} build",
    [canonicalize, circuit, detect, errors],
)
