package io.kernelflux.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Properties;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test a fresh simulator, and undoes the system properties that it sets. A test also
 * fails if it leaves a complaint of the simulator's or a handle behind.
 */
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(OnSimulator.Audit.class)
public @interface OnSimulator {
  final class Audit implements BeforeAllCallback, AfterEachCallback {
    private Properties original;

    @Override
    public void beforeAll(ExtensionContext context) {
      Simulator.get().restart();
      original = (Properties) System.getProperties().clone();
    }

    @Override
    public void afterEach(ExtensionContext context) {
      Simulator simulator = Simulator.get();
      try {
        assertThat(simulator.complaints()).as("the simulator's complaints").isEmpty();
        assertThat(simulator.liveHandles()).as("unreleased handles").isZero();
      } finally {
        simulator.restart();
        System.setProperties((Properties) original.clone());
        JCudaDriver.setExceptionsEnabled(false);
      }
    }
  }
}
