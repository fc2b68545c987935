export interface PinnedFile {
  /** The path inside the repository. */
  name: string;
  size: number;
  /** SHA-256 in hex, or git's SHA-1 of the blob, which is all that the hub states for a small file. */
  hash: string;
}

/** The exact bytes of a model, so that a change on the hub can't change anyone's counts. */
export interface Pin {
  commit: string;
  files: PinnedFile[];
}

export const REQUIRED_FILES = ["config.json", "tokenizer.json", "model.safetensors"];
export const OPTIONAL_FILES = [
  "tokenizer_config.json",
  "sentence_bert_config.json",
  "modules.json",
  "1_Pooling/config.json",
];

export function pinnedBytes(pin: Pin): number {
  return pin.files.reduce((sum, file) => sum + file.size, 0);
}

function file(name: string, size: number, hash: string): PinnedFile {
  return { name, size, hash };
}

export const BASES = {
  minilm: "sentence-transformers/all-MiniLM-L6-v2",
  mpnet: "sentence-transformers/all-mpnet-base-v2",
  multilingual: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  bert: "google-bert/bert-base-uncased",
  nli: "cross-encoder/nli-deberta-v3-xsmall",
  multilingualNli: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
  names: "dslim/bert-base-NER",
};

/** The models of the presets, and the one that finds names, by hub id. */
export const PINS: Record<string, Pin> = {
  "dslim/bert-base-NER": {
    commit: "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    files: [
      file("config.json", 829, "a5dc77a0d60dadf5645103017f3c7b8ece4ef1b450bc1ea68e17da1d3ae7e515"),
      file("vocab.txt", 213_450, "eeaa9875b23b04b4c54ef759d03db9d1ba1554838f8fb26c5d96fa551df93d02"),
      file("model.safetensors", 433_292_294, "b04492186cfb45a64908487a17a9f8d6ddec3a403ef39db5bca688f0fa702a34"),
    ],
  },
  "sentence-transformers/all-MiniLM-L6-v2": {
    commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    files: [
      file("config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
      file("tokenizer.json", 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
      file("model.safetensors", 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
      file("tokenizer_config.json", 350, "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b"),
      file("sentence_bert_config.json", 53, "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"),
      file("modules.json", 349, "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf"),
      file("1_Pooling/config.json", 190, "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"),
    ],
  },
  "sentence-transformers/all-mpnet-base-v2": {
    commit: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    files: [
      file("config.json", 571, "d46a3e04ded82bba22528424480697d394eeda6a27484e08c5bb2bdf5906cfa0"),
      file("tokenizer.json", 466_021, "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842"),
      file("model.safetensors", 437_971_872, "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658"),
      file("tokenizer_config.json", 363, "67f2ff7e223518e729869bb3a70f0caf8368fe549383fc11cfe2dfb42fffc268"),
      file("sentence_bert_config.json", 53, "cabfacded9272091a06ff595a46ef027a76ddf4ac9e77d0fcf11c605748f1667"),
      file("modules.json", 349, "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf"),
      file("1_Pooling/config.json", 190, "a37f83ada23e7887be6b88f4998927dbeac0038af301553c7cd5461413bf1a56"),
    ],
  },
  "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": {
    commit: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files: [
      file("config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
      file("tokenizer.json", 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
      file("model.safetensors", 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
      file("tokenizer_config.json", 526, "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b"),
      file("sentence_bert_config.json", 53, "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"),
      file("modules.json", 229, "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460"),
      file("1_Pooling/config.json", 190, "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"),
    ],
  },
  "cross-encoder/nli-deberta-v3-xsmall": {
    commit: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    files: [
      file("config.json", 1_053, "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342"),
      file("tokenizer.json", 8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"),
      file("model.safetensors", 283_353_172, "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"),
      file("tokenizer_config.json", 1_346, "f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6"),
    ],
  },
  "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": {
    commit: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    files: [
      file("config.json", 1_093, "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b"),
      file("tokenizer.json", 16_316_151, "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a"),
      file("model.safetensors", 557_652_046, "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541"),
      file("tokenizer_config.json", 467, "25e9f84c6b43da7bff43a0aee8eeee2c8a39d246823d8464b9275ef704eab42f"),
    ],
  },
};
