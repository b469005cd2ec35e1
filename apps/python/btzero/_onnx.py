"""Exports a Python module, with the inputs and outputs of every other net's ONNX file."""

import io

import onnx
import torch


class WithTanh(torch.nn.Module):
    def __init__(self, module: torch.nn.Module) -> None:
        super().__init__()
        self.module = module

    def forward(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        policy, value = self.module(planes)
        return policy.float(), value.float().reshape(-1).tanh()


def with_tanh(module: torch.nn.Module) -> torch.nn.Module:
    whole = WithTanh(module).eval()
    # The exporter cannot trace through a scripted module, so script the wrapper too.
    return torch.jit.script(whole) if isinstance(module, torch.jit.ScriptModule) else whole


def joined_to_planes(module: torch.nn.Module, example: torch.Tensor, planes_file: bytes) -> bytes:
    """`planes_file` is the graph from a board to the module's input, with the file's metadata."""
    front = onnx.load_from_string(planes_file)
    layers = io.BytesIO()
    torch.onnx.export(
        module,
        (example,),
        layers,
        input_names=["planes"],
        output_names=["policy", "value"],
        dynamic_axes={name: {0: "batch"} for name in ("planes", "policy", "value")},
        opset_version=front.opset_import[0].version,
        # The newer exporter needs an onnxscript that matches PyTorch, and conda may lack that.
        dynamo=False,
    )
    whole = onnx.load_from_string(layers.getvalue())
    # The two graphs' inner names must differ.
    graph = onnx.compose.add_prefix_graph(
        front.graph, "board/", rename_inputs=False, rename_outputs=False
    )
    whole.graph.CopyFrom(
        onnx.compose.merge_graphs(graph, whole.graph, [("planes", "planes")], name="btzero")
    )
    metadata = {entry.key: entry.value for entry in front.metadata_props}
    for output in whole.graph.output:
        output.doc_string = metadata.pop(f"{output.name}_doc")
    whole.doc_string = front.doc_string
    onnx.helper.set_model_props(whole, metadata)
    return bytes(whole.SerializeToString())
