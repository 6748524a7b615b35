"""Students' answers: response types, group contrasts and question prediction."""
