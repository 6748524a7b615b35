"""Fine-tune a transformer on CLEAR's training rows, and let it label passages.

python -m tools.grades.teacher CORPORA WORK english|multilingual
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from tools.corpora import Corpora, Row, fold_of
from tools.grades.passages import pool

# Base model, learning rate, frozen bottom layers, languages to label.
TEACHERS = {
    "english": ("FacebookAI/roberta-base", 4e-5, 4, ["en"]),
    "multilingual": (
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        7e-5,
        2,
        ["es", "de", "th"],
    ),
}
EPOCHS = 3
BATCH = 12
MAX_TOKENS = 256
CROP_TOKENS = 110


def is_development(row: Row) -> bool:
    """CLEAR training rows that no teacher sees, on which the light models' settings are chosen."""
    return fold_of(row["group"], 7) == 0


class Teacher(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer: Any = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(
            name, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)

    def encode(self, texts: list[str]) -> list[list[int]]:
        flat = [" ".join(text.split()) for text in texts]
        return list(self.tokenizer(flat, truncation=True, max_length=MAX_TOKENS)["input_ids"])

    def forward(self, token_ids: list[list[int]]) -> torch.Tensor:
        batch = self.tokenizer.pad({"input_ids": token_ids}, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(**batch).last_hidden_state
        mask = batch["attention_mask"].unsqueeze(-1)
        pooled: torch.Tensor = (states.float() * mask).sum(1) / mask.sum(1)
        return pooled

    def fit(self, rows: list[Row], rate: float, frozen_layers: int) -> None:
        for module in (self.encoder.embeddings, *self.encoder.encoder.layer[:frozen_layers]):
            module.requires_grad_(False)
        token_ids = self.encode([row["text"] for row in rows])
        targets = torch.tensor([-row["label"] for row in rows])
        torch.nn.init.constant_(self.head.bias, float(targets.mean()))
        optimizer = torch.optim.AdamW(
            [p for p in self.parameters() if p.requires_grad], lr=rate, fused=True
        )
        steps = EPOCHS * -(-len(rows) // BATCH)
        schedule = get_linear_schedule_with_warmup(optimizer, steps // 12, steps)
        for epoch in range(EPOCHS):
            for batch in torch.randperm(len(rows)).split(BATCH):
                examples = [token_ids[i] for i in batch]
                # Crops are cheaper, and are as long as the passages that will be labelled.
                if epoch < EPOCHS - 1 or random.random() < 0.25:
                    examples = [_crop(example) for example in examples]
                loss = (self.head(self(examples))[:, 0] - targets[batch]).square().mean()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self.parameters(), 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
            print(f"epoch {epoch + 1} of {EPOCHS}", flush=True)

    @torch.inference_mode()
    def embed(self, texts: list[str], batch: int = 16) -> torch.Tensor:
        token_ids = self.encode(texts)
        by_length = torch.tensor([len(ids) for ids in token_ids]).argsort(stable=True)
        vectors = torch.empty(len(texts), self.head.in_features)
        for chosen in by_length.split(batch):
            vectors[chosen] = self([token_ids[i] for i in chosen])
        return vectors

    @torch.inference_mode()
    def label(self, texts: list[str]) -> NDArray[np.float32]:
        return np.asarray(self.head(self.embed(texts))[:, 0])


def _crop(token_ids: list[int]) -> list[int]:
    first, *inner, last = token_ids
    start = random.randint(0, max(0, len(inner) - CROP_TOKENS))
    return [first, *inner[start : start + CROP_TOKENS], last]


def main(corpora: Corpora, work: Path, which: str) -> None:
    name, rate, frozen_layers, languages = TEACHERS[which]
    random.seed(0)
    torch.manual_seed(0)
    rows = [row for row in corpora.read_for_fitting("en-clear") if row["split"] == "train"]
    teacher = Teacher(name)
    teacher.fit([row for row in rows if not is_development(row)], rate, frozen_layers)
    torch.save(teacher.state_dict(), work / f"{which}.pt")
    teacher.encoder.to(torch.bfloat16)

    held_out = [row for row in rows if is_development(row)]
    labels = teacher.label([row["text"] for row in held_out])
    print("r on held-out rows:", np.corrcoef(labels, [-row["label"] for row in held_out])[0, 1])
    for language in languages:
        passages = pool(corpora, language)
        labels = teacher.label([passage["text"] for passage in passages])
        labelled = [{**p, "teacher": float(x)} for p, x in zip(passages, labels, strict=True)]
        (work / f"passages-{language}.json").write_text(json.dumps(labelled), encoding="utf-8")
        print(f"labelled {len(labelled)} passages in {language}", flush=True)


if __name__ == "__main__":
    main(Corpora(Path(sys.argv[1])), Path(sys.argv[2]), sys.argv[3])
