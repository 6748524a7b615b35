"""The steps that build the bundled grade models; docs/grade-models.md gives their order."""
