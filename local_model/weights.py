"""The model, fetched from Hugging Face and converted to llama.cpp's format, GGUF, without PyTorch."""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import huggingface_hub

from omp_oracle import cache
from omp_oracle.errors import SetupError

PUBLISHER, NAME = "HuggingFaceTB", "SmolLM2-360M-Instruct"
REVISION = "a10cc1512eabd3dde888204e902eca88bddb4951"
FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
# Eight bits a weight: half the size, next to no loss, and quick on a processor.
PRECISION = gguf.GGMLQuantizationType.Q8_0


def model_file() -> Path:
    def build(folder: Path) -> None:
        print(f"Fetching {NAME} and converting it", file=sys.stderr)
        _convert(_download(), folder / "model.gguf")

    return cache.entry(f"live/{NAME}-{REVISION[:12]}-{PRECISION.name}", build) / "model.gguf"


def _download() -> Path:
    try:
        paths = [huggingface_hub.hf_hub_download(f"{PUBLISHER}/{NAME}", name, revision=REVISION) for name in FILES]
    except Exception as error:  # The client lets its HTTP library's own errors through.
        why = str(error).strip().partition("\n")[0]
        raise SetupError(f"cannot fetch {PUBLISHER}/{NAME} from Hugging Face: {why}") from error
    return Path(paths[0]).parent


def _convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    _add_shape(writer, config)
    _add_tokenizer(writer, source)
    _add_tensors(writer, source, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_name(NAME)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokenizer(writer: gguf.GGUFWriter, source: Path) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if one in special else gguf.TokenType.NORMAL for one in tokens])
    # The merges, the tokens that begin and end a message, and the chat template.
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)


def _add_tensors(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    with gguf.utility.SafetensorsLocal(source / "model.safetensors") as tensors:
        for name, stored in tensors.items():
            values = gguf.dequantize(stored.mmap_bytes(), gguf.GGMLQuantizationType[stored.dtype]).reshape(stored.shape)
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                # A position turns a head's rows in pairs. Here a pair is half a head apart; llama.cpp wants neighbours.
                values = values.reshape(-1, 2, half_head, values.shape[1]).swapaxes(1, 2).reshape(stored.shape)
            precision = PRECISION if values.ndim == 2 else gguf.GGMLQuantizationType.F32
            renamed = f"{names[name.removesuffix('.weight')]}.weight"
            writer.add_tensor(renamed, gguf.quantize(values, precision), raw_dtype=precision)
