packages:
  - apps/*
  - libs/*
  - bench
  - test
