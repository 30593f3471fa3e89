module consumer {
  requires io.kernelflux.api;
  requires io.kernelflux.cuda;
  requires io.kernelflux.dec;
  requires io.kernelflux.opencl;
  requires io.kernelflux.qec;
  requires io.kernelflux.stabilizer;
  requires io.kernelflux.tensor;
  requires io.kernelflux.testkit;
  requires org.reactivestreams;
  requires reactor.core;
}
