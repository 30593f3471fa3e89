package io.kernelflux.stabilizer;

/**
 * What a circuit made of the state |0...0&gt;.
 *
 * @param tableau the stabilizers, not canonicalized. After a unitary circuit, row k is the image of
 *     Z on qubit k.
 * @param measurements the outcomes, if it measured
 */
public record CircuitResult(Tableau tableau, Measurements measurements) {}
