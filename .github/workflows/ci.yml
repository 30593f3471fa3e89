name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12 # For its versions of PoCL and Oclgrind.
    timeout-minutes: 30
    steps:
      - name: Install Java 17, Maven and Git
        run: |
          apt-get update -qq
          apt-get install -y -qq openjdk-17-jdk-headless maven git bzip2 libc6-dev
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false
      - uses: actions/cache@v4
        with:
          path: /root/.m2/repository
          key: maven-${{ hashFiles('**/pom.xml') }}
          restore-keys: maven-
      - run: .ci/run
        env:
          HOME: /root # Where Java looks, whatever the runner sets.
