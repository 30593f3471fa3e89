package io.kernelflux.cuda.internal;

import io.kernelflux.ElementType;
import io.kernelflux.NativeAccess;
import io.kernelflux.internal.vendor.VendorBlas;

/** Matrix products by cuBLAS. */
record Cublas(LibraryCalls calls) implements VendorBlas {
  private static final int CUBLAS_OP_N = 0;

  @Override
  public void enqueue(NativeAccess lent, Product product) {
    boolean single = product.c().buffer().type() == ElementType.FLOAT;
    int elementBytes = (single ? Float.BYTES : Double.BYTES) * (product.complex() ? 2 : 1);
    String letter = product.complex() ? (single ? "C" : "Z") : (single ? "S" : "D");
    calls.call(
        lent,
        letter + "gemm",
        CUBLAS_OP_N,
        CUBLAS_OP_N,
        product.m(),
        product.n(),
        product.k(),
        onHost(product.alpha(), single),
        address(lent, product.a(), elementBytes),
        product.m(),
        address(lent, product.b(), elementBytes),
        product.k(),
        onHost(product.beta(), single),
        address(lent, product.c(), elementBytes),
        product.m());
  }

  private static Object onHost(Scalar scalar, boolean single) {
    return single
        ? new float[] {(float) scalar.re(), (float) scalar.im()}
        : new double[] {scalar.re(), scalar.im()};
  }

  private static long address(NativeAccess lent, Operand operand, int elementBytes) {
    return LibraryCalls.address(lent, operand.buffer()) + (long) elementBytes * operand.first();
  }
}
