"""Writes a one-layer Llama of seeded random weights to the path given. It has learnt nothing, and writes a character a token."""

import sys

import numpy as np
from gguf import GGUFWriter, TokenType

WIDTH, HIDDEN, HEADS, CONTEXT = 64, 128, 2, 32768

special = [("<unk>", TokenType.UNKNOWN), ("<s>", TokenType.CONTROL), ("</s>", TokenType.CONTROL)]
single_bytes = [(f"<0x{byte:02X}>", TokenType.BYTE) for byte in range(256)]
characters = [(character, TokenType.NORMAL) for character in ["\u2581", *map(chr, range(33, 127))]]
tokens, token_types = zip(*special, *single_bytes, *characters)

writer = GGUFWriter(sys.argv[1], "llama")
writer.add_block_count(1)
writer.add_context_length(CONTEXT)
writer.add_embedding_length(WIDTH)
writer.add_feed_forward_length(HIDDEN)
writer.add_head_count(HEADS)
writer.add_head_count_kv(HEADS)
writer.add_layer_norm_rms_eps(1e-5)
writer.add_tokenizer_model("llama")
writer.add_token_list(tokens)
writer.add_token_types(token_types)
writer.add_token_scores([0.0] * len(tokens))

random = np.random.default_rng(1)
shapes = {
    "token_embd": (len(tokens), WIDTH),
    "output": (len(tokens), WIDTH),
    **{f"blk.0.attn_{part}": (WIDTH, WIDTH) for part in ["q", "k", "v", "output"]},
    "blk.0.ffn_gate": (HIDDEN, WIDTH),
    "blk.0.ffn_up": (HIDDEN, WIDTH),
    "blk.0.ffn_down": (WIDTH, HIDDEN),
}
weights = {name: random.normal(0, 0.02, shape).astype(np.float32) for name, shape in shapes.items()}
# One dimension is constant, and so acts as a bias. It rules out lone bytes, since the server fails on broken UTF-8,
# and favours the closing quote and the end of text, so that replies are short.
weights["token_embd"][:, 0] = 0.2
weights["output"][:, 0] = [-5 if kind == TokenType.BYTE else 0 for kind in token_types]
weights["output"][tokens.index('"'), 0] = 0.1
weights["output"][tokens.index("</s>"), 0] = 0.05
for name, tensor in weights.items():
    writer.add_tensor(f"{name}.weight", tensor)
for name in ["blk.0.attn_norm", "blk.0.ffn_norm", "output_norm"]:
    writer.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
