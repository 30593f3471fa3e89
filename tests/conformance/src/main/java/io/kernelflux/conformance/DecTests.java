package io.kernelflux.conformance;

interface DecTests extends OnDevice {}
