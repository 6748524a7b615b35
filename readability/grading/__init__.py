"""The grade scale and its explanations."""
