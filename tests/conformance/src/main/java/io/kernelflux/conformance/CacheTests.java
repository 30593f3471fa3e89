package io.kernelflux.conformance;

interface CacheTests extends OnDevice {}
