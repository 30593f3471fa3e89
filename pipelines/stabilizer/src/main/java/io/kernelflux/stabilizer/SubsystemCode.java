package io.kernelflux.stabilizer;

/**
 * A gauge group taken apart. Row k of {@code gaugeX} anticommutes with row k of {@code gaugeZ}, row
 * k of {@code logicalX} with row k of {@code logicalZ}, and all else commutes. Any of the five may
 * have no rows.
 *
 * @param stabilizers independent generators of the group's centre. One that was given as a row
 *     keeps its sign. For the others the group holds both signs, and they get +.
 * @param logicalX bare operators, which commute with the whole gauge group
 */
public record SubsystemCode(
    Tableau stabilizers, Tableau gaugeX, Tableau gaugeZ, Tableau logicalX, Tableau logicalZ) {
  public int gaugeQubits() {
    return gaugeX.rows();
  }

  public int logicalQubits() {
    return logicalX.rows();
  }
}
