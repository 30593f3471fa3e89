package io.kernelflux.conformance;

interface BatchTests extends OnDevice {}
