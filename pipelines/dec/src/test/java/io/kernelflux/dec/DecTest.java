package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Samples.await;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kernelflux.DeviceException;
import io.kernelflux.testkit.Leaks;
import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class DecTest {
  private final TestDevice test = TestDevice.open();
  private final Dec dec = Dec.on(test.device());
  private final Mesh mesh = Mesh.grid(3, 2);
  private final Field u = Field.atVertices(mesh, (x, y, z) -> x * x + y);

  @AfterEach
  void leavesNothingBehind() {
    Leaks.assertNone(test.device());
    test.close();
  }

  @Test
  void refusesBeforeItTouchesTheDevice() {
    Field elsewhere = Field.constant(Mesh.grid(3, 2), PRIMAL0, 1);

    assertRefused(dec.evaluate("codiff(u)", Map.of("u", u)), "not defined for primal0");
    assertRefused(dec.evaluate("u +", Map.of("u", u)), "position 3");
    assertRefused(dec.evaluate("u + v", Map.of("u", u, "v", elsewhere)), "one Mesh");
    assertRefused(dec.evaluate("u", Map.of()), "No field");
    assertThat(test.launches() + test.transfers()).isZero();
  }

  @Test
  void anAssignmentKeepsItsTurnWhileItIsCompiled() {
    DeviceField field = await(dec.upload(Field.constant(mesh, PRIMAL0, 1)));
    Mono<Void> assignment =
        dec.evaluateInto(field, Expression.parse("u + 100"), Map.of("u", field));

    Flux<Object> atOnce =
        Flux.merge(assignment, field.download().map(after -> after.get(0)), field.close());

    StepVerifier.create(atOnce).expectNext(101.0).verifyComplete();
  }

  @Test
  void aSectionHoldsFieldsAcrossSeveralOperations() {
    Mono<Field> doubled =
        dec.using(
            Map.of("u", u, "v", u),
            fields -> {
              DeviceField sum = fields.get("v");
              return sum.exclusively(
                  dec.evaluateInto(sum, Expression.parse("u + v"), fields).then(sum.download()),
                  fields.get("u"));
            });

    assertThat(await(doubled).get(5)).isEqualTo(2 * u.get(5));
  }

  @Test
  void aFieldOfTheWrongLengthSaysWhatWasExpected() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Field.of(mesh, PRIMAL1, 1, 2))
        .withMessageContaining("has 23 values, 1 for each edge, but 2 were given");
  }

  @Test
  void aResultOnTheDeviceMustHaveTheTypeAndPrecision() {
    Dec singles = Dec.on(test.device(), DecOptions.defaults().withPrecision(Precision.SINGLE));

    assertRefused(inPlace(dec, dec, "d(u)"), "is primal1, but the result is primal0");
    assertRefused(inPlace(singles, dec, "u"), "precision SINGLE");
    assertThat(await(inPlace(singles, singles, "u * (1 + 1e-12)")).array())
        .containsExactly(await(inPlace(singles, singles, "u")).array());
  }

  @Test
  void aFieldOnTheDeviceCanBeOverwrittenUntilItIsClosed() {
    Field ones = Field.constant(mesh, PRIMAL0, 1);
    DeviceField resident = await(dec.upload(u));

    assertThat(await(resident.overwrite(ones).then(resident.download()))).isEqualTo(ones);
    assertRefused(resident.overwrite(Field.constant(mesh, PRIMAL1, 1)), "cannot take a primal1");
    StepVerifier.create(resident.close().then(resident.download()))
        .verifyError(IllegalStateException.class);
  }

  @Test
  void aTableIsBuiltForTheFirstExpressionThatNeedsItAndThenShared() {
    List<Long> built =
        List.of("2*u", "d(u)", "avg(u)", "laplacian(u)", "u - 3*laplacian(u)").stream()
            .map(text -> await(dec.evaluate(text, Map.of("u", u))))
            .map(result -> test.device().statistics().constantCacheMisses())
            .toList();

    assertThat(built).containsExactly(0L, 2L, 2L, 5L, 5L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"poisson(1 + u)", "1 + poisson(laplacian(u))"})
  void aResultKeepsItsValuesIfASolveFails(String expression) {
    Dec impatient =
        Dec.on(
            test.device(),
            DecOptions.defaults().withSolverIterations(expression.startsWith("1") ? 2 : 99));
    DeviceField result = await(dec.upload(u));

    StepVerifier.create(
            impatient.evaluateInto(result, Expression.parse(expression), Map.of("u", result)))
        .verifyError(SolverException.class);

    assertThat(await(result.download())).isEqualTo(u);
    StepVerifier.create(result.close()).verifyComplete();
  }

  @Test
  void aResultKeepsItsValuesIfASolveIsCancelled() {
    Field f = Samples.random(Mesh.line(5000, 1), PRIMAL0, new Random(1));
    DeviceField result = await(dec.upload(f));
    Expression solve = Expression.parse("poisson(laplacian(f))");
    test.holdLaunches();
    test.step(40);

    Disposable running = dec.evaluateInto(result, solve, Map.of("f", result)).subscribe();
    StepVerifier.create(test.heldLaunch()).expectNextCount(1).verifyComplete();
    running.dispose();
    test.release();

    assertThat(await(result.download())).isEqualTo(f);
    StepVerifier.create(result.close()).verifyComplete();
  }

  @Test
  void aFaultIsSignalled() {
    test.failNextLaunch("dec_gather");

    StepVerifier.create(dec.evaluate("d(u)", Map.of("u", u))).verifyError(DeviceException.class);
  }

  private Mono<Field> inPlace(Dec uploader, Dec evaluator, String expression) {
    return uploader.using(
        Map.of("u", u),
        fields -> {
          DeviceField own = requireNonNull(fields.get("u"));
          return evaluator
              .evaluateInto(own, Expression.parse(expression), fields)
              .then(own.download());
        });
  }

  private static void assertRefused(Mono<?> operation, String reason) {
    StepVerifier.create(operation)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(reason));
  }
}
