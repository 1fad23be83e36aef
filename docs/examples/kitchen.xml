<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="k" label="Kitchen Wordnet" version="1" language="en" email="" license="MIT">
    <LexicalEntry id="k-tool">
      <Lemma writtenForm="tool" partOfSpeech="n"/>
      <Sense id="k-tool-1" synset="k-00000001-n"/>
    </LexicalEntry>
    <LexicalEntry id="k-knife">
      <Lemma writtenForm="knife" partOfSpeech="n"/>
      <Form writtenForm="knives"/>
      <Sense id="k-knife__1.06.00.." synset="k-00000002-n"><Count>7</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="k-blade">
      <Lemma writtenForm="blade" partOfSpeech="n"/>
      <Sense id="k-blade-1" synset="k-00000003-n" dc:identifier="blade%1:06:01::"/>
      <Sense id="k-blade-2" synset="k-00000002-n"/>
    </LexicalEntry>
    <LexicalEntry id="k-cut">
      <Lemma writtenForm="cut" partOfSpeech="v"/>
      <Sense id="k-cut-1" synset="k-00000004-v">
        <SenseRelation relType="other" dc:type="instrument" target="k-knife__1.06.00.."/>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="k-sharp">
      <Lemma writtenForm="sharp" partOfSpeech="a"/>
      <Sense id="k-sharp-1" synset="k-00000005-a"><SenseRelation relType="antonym" target="k-blunt-1"/></Sense>
    </LexicalEntry>
    <LexicalEntry id="k-blunt">
      <Lemma writtenForm="blunt" partOfSpeech="a"/>
      <Sense id="k-blunt-1" synset="k-00000006-a"><SenseRelation relType="antonym" target="k-sharp-1"/></Sense>
    </LexicalEntry>
    <LexicalEntry id="k-razor-sharp">
      <Lemma writtenForm="razor-sharp" partOfSpeech="s"/>
      <Sense id="k-razor-sharp-1" synset="k-00000007-s"/>
    </LexicalEntry>
    <Synset id="k-00000001-n" ili="" partOfSpeech="n">
      <Definition>a thing to work with</Definition>
      <SynsetRelation relType="hyponym" target="k-00000002-n"/>
    </Synset>
    <Synset id="k-00000002-n" ili="" partOfSpeech="n" members="k-knife k-blade" lexfile="noun.artifact">
      <Definition>a sharp tool</Definition>
      <SynsetRelation relType="hypernym" target="k-00000001-n"/>
    </Synset>
    <Synset id="k-00000003-n" ili="" partOfSpeech="n">
      <Definition>the flat part of knives</Definition>
      <SynsetRelation relType="holo_part" target="k-00000002-n"/>
    </Synset>
    <Synset id="k-00000004-v" ili="" partOfSpeech="v">
      <Definition>divide with a blade</Definition>
      <Example>use a knife</Example>
    </Synset>
    <Synset id="k-00000005-a" ili="" partOfSpeech="a"><Definition>having a thin edge</Definition></Synset>
    <Synset id="k-00000006-a" ili="" partOfSpeech="a"><Definition>having a thick edge</Definition></Synset>
    <Synset id="k-00000007-s" ili="" partOfSpeech="s">
      <Definition>very sharp</Definition>
      <SynsetRelation relType="similar" target="k-00000005-a"/>
    </Synset>
  </Lexicon>
</LexicalResource>
