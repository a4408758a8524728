packages:
  - apps/*
  - libs/*
  - test
