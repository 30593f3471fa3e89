package io.kernelflux.conformance;

interface CircuitTests extends OnDevice {}
