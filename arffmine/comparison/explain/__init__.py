"""Why a report differs from what its data gives."""
