package io.kernelflux.stabilizer;

/** A tableau in standard form, and its ranks. */
public record CanonicalForm(Tableau tableau, Ranks ranks) {}
