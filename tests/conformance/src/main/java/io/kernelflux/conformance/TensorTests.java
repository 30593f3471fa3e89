package io.kernelflux.conformance;

interface TensorTests extends OnDevice {}
