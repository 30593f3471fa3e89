package io.kernelflux.examples.service;

import static io.kernelflux.examples.service.Answers.bytes;
import static io.kernelflux.examples.service.Answers.detail;
import static io.kernelflux.examples.service.Answers.events;
import static io.kernelflux.examples.service.Answers.expectedRows;
import static io.kernelflux.examples.service.Answers.problem;
import static io.kernelflux.examples.service.Answers.rows;
import static io.kernelflux.examples.service.RunningService.EVENTS;
import static io.kernelflux.examples.service.RunningService.FORM;
import static io.kernelflux.examples.service.RunningService.LIMITS;
import static io.kernelflux.examples.service.RunningService.TEXT;
import static io.kernelflux.examples.service.RunningService.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EndpointsTest {
  @AutoClose private static final RunningService SERVICE = new RunningService();

  @Test
  void listensOnLoopbackOnly() {
    assertThat(SERVICE.address().getAddress().isLoopbackAddress()).isTrue();
  }

  @Test
  void answersWithRowsAndRank() {
    HttpResponse<String> answer = SERVICE.post(TEXT, "XZZX_\n_XZZX\nX_XZZ\nZX_XZ\n");

    assertThat(answer.body()).isEqualTo("+YZ_ZY\n+_XZZX\n+ZZX_X\n+Z_ZYY\n");
    assertThat(answer.headers().firstValue("Tableau-Rank")).hasValue("4");
  }

  @Test
  void sendsProgressThenRowsThenASummary() {
    HttpResponse<String> answer = SERVICE.post(EVENTS, "ZZ XX ZZ");

    assertThat(events(answer, "progress")).map(Double::valueOf).isSorted().endsWith(1.0);
    assertThat(answer.body())
        .endsWith(
            """
            event:progress
            data: 1.0

            event:row
            data: +XX

            event:row
            data: +ZZ

            event:row
            data: +__

            event:done
            data: {"rows":3,"qubits":2,"rank":2}

            """);
  }

  @OnBothEndpoints
  void takesEachFormWithAndWithoutPhases(String path) {
    String text = "-ZZ_Y XX__ YY_Y ___Y -ZZ_Y";
    for (Form form : Form.values()) {
      for (boolean phases : List.of(true, false)) {
        CanonicalOptions options = CanonicalOptions.defaults().withForm(form).withPhases(phases);

        assertThat(rows(SERVICE.post(path + "?form=" + form + "&phases=" + phases, text)))
            .isEqualTo(expectedRows(Tableau.parse(text), options));
      }
    }
  }

  @OnBothEndpoints
  void answersAFormWithNoRows(String path) {
    assertThat(rows(SERVICE.post(path + "?form=stim", "___"))).isEmpty();
  }

  @OnBothEndpoints
  void readsEachFormatAlsoInGzip(String path) throws IOException {
    for (TableauFormat format : TableauFormat.values()) {
      byte[] body = bytes(Tableau.parse("ZZ XX"), format);

      assertThat(rows(SERVICE.post(path, body))).containsExactly("+XX", "+ZZ");
      assertThat(rows(SERVICE.post(path, gzip(body)))).containsExactly("+XX", "+ZZ");
    }
  }

  @OnBothEndpoints
  void namesTheLineAndCauseOfBadInput(String path) {
    JsonNode problem = problem(SERVICE.post(path, "XX\nZQ\n"), 400);

    assertThat(problem.get("detail").asString()).startsWith("body:2:2: unknown letter 'Q'");
    assertThat(problem.get("line").asInt()).isEqualTo(2);
    assertThat(problem.get("column").asInt()).isEqualTo(2);
    assertThat(detail(SERVICE.post(path, ""), 400)).contains("no rows");
    assertThat(detail(SERVICE.post(path, "# no rows, qubits: 2"), 400)).contains("no rows");
    assertThat(detail(SERVICE.post(path, "H 0\nCX 0 1\n"), 400)).contains("circuit");
  }

  @OnBothEndpoints
  void listsWhatAParameterMayBe(String path) {
    assertThat(detail(SERVICE.post(path + "?form=best", "X"), 400)).contains("rref", "\"best\"");
    assertThat(detail(SERVICE.post(path + "?phases=2", "X"), 400)).contains("true, false");
    assertThat(detail(SERVICE.post(path + "?from=rref", "X"), 400)).contains("form, phases");
  }

  @Test
  void knowsNoOtherPath() {
    assertThat(problem(SERVICE.post("/other", "X"), 404).get("status").asInt()).isEqualTo(404);
  }

  @OnBothEndpoints
  void takesABodyUpToTheLimit(String path) {
    String full = "X" + "\n".repeat(LIMITS.bytes() - 1);

    assertThat(rows(SERVICE.post(path, full))).containsExactly("+X");
    assertThat(detail(SERVICE.post(path, full + "\n"), 413)).contains(LIMITS.bytes() + " bytes");
  }

  @OnBothEndpoints
  void takesOneWideRow(String path) {
    assertThat(rows(SERVICE.post(path, "X200000"))).containsExactly("+" + "_".repeat(200000) + "X");
  }

  @OnBothEndpoints
  void refusesAFormUnlessItsLineEndsAreLeft(String path) {
    assertThat(detail(SERVICE.post(path, FORM, "XXZZ"), 415)).contains("--data-binary");
    assertThat(detail(SERVICE.post(path, "multipart/form-data; boundary=b", "--b\nXX"), 415))
        .contains("--data-binary");
    assertThat(rows(SERVICE.post(path, FORM, "XX\nZZ"))).containsExactly("+XX", "+ZZ");
  }

  @Test
  void namesTheGottesmanFormsPermutation() {
    String words = "The columns are the input's qubits 1 0";

    assertThat(SERVICE.post(TEXT + "?form=gottesman", "_X").body())
        .isEqualTo("# " + words + "\n+X_\n");
    assertThat(events(SERVICE.post(EVENTS + "?form=gottesman", "_X"), "permutation"))
        .containsExactly(words);
  }

  @Test
  void refusesAContradictionThatStimsFormWouldHide() {
    assertThat(detail(SERVICE.post(TEXT + "?form=stim", "X -X"), 400)).contains("not a stabilizer");
    assertThat(errorIn(SERVICE.post(EVENTS + "?form=stim", "X -X")).get("status").asInt())
        .isEqualTo(400);
  }

  @OnBothEndpoints
  void refusesASmallBodyThatExpandsBeyondTheLimit(String path) throws IOException {
    byte[] binary = bytes(Tableau.parse("X4000\n".repeat(4000)), TableauFormat.BINARY);
    String matrixMarket = "%%MatrixMarket matrix coordinate pattern general\n4000 8000 0\n";
    List<byte[]> bodies =
        List.of(
            gzip(("X" + "\n".repeat(LIMITS.bytes())).getBytes(UTF_8)),
            "X1000000\n".repeat(20).getBytes(UTF_8),
            matrixMarket.getBytes(UTF_8),
            Arrays.copyOf(binary, 100));

    for (byte[] body : bodies) {
      assertThat(detail(SERVICE.post(path, body), 400)).contains("limit");
    }
  }

  @Test
  void reportsATableauThatTheDeviceCannotHold() {
    byte[] body = bytes(Tableau.random(200, 1), TableauFormat.BINARY);
    DeviceOptions tiny = DeviceOptions.defaults().withMemoryLimit(1000);
    try (RunningService service = new RunningService(LIMITS, tiny)) {
      assertThat(detail(service.post(TEXT, body), 413)).contains("200 qubits");
      assertThat(errorIn(service.post(EVENTS, body)).get("status").asInt()).isEqualTo(413);
    }
  }

  @Test
  void reportsAFaultAndGoesOn() {
    SERVICE.kit.failNextTransfer();
    assertThat(detail(SERVICE.post(TEXT, "X"), 500)).contains("log");
    SERVICE.kit.failNextTransfer();
    assertThat(errorIn(SERVICE.post(EVENTS, "X")).get("status").asInt()).isEqualTo(500);

    assertThat(rows(SERVICE.post(TEXT, "X"))).containsExactly("+X");
  }

  private static JsonNode errorIn(HttpResponse<String> answer) {
    assertThat(events(answer, "done")).isEmpty();
    return json(events(answer, "error").get(0));
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }
}
